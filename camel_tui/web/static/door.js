// The way in, where a seat is chosen, and the way out, when an address no longer leads to one.

import { button, byId, dialogById, fill, html, same } from "./dom.js";
import { get, HERE, isLapsed, pause, post, Refusal, sentence } from "./link.js";
import { recall, remember } from "./memory.js";
import { idleTime, isLarge } from "./screen.js";
import { poster } from "./track.js";

const WATCH = "#watch"; // at the end of the invitation's address, so that a reload keeps it
const UNTOUCHED = 20_000; // milliseconds, after which a large screen is taken for a television

/**
 * @param {string} greeting
 * @param {import("./dom.js").Children} choices
 */
function showDoor(greeting, ...choices) {
  byId("door").hidden = false;
  byId("table").hidden = true;
  fill(byId("poster"), poster());
  fill(byId("greeting"), greeting);
  fill(byId("names"), choices);
}

/** @param {string} name */
const seatKey = (name) => `${HERE} ${name}`;

/**
 * The address of this seat, if this browser took it and still holds it.
 * @param {Sent.SeatOnOffer} seat
 */
async function heldAddress({ name, free }) {
  const url = !free && recall(seatKey(name));
  if (!url) return null;
  try {
    await get("view", { below: url });
    return url;
  } catch (error) {
    if (!isLapsed(error)) throw error;
    remember(seatKey(name), "");
    return null;
  }
}

/** @param {string} name */
async function takeSeat(name) {
  fill(byId("greeting"), "Taking your seat…");
  try {
    const { url } = await post("seats", { name });
    remember(seatKey(name), url);
    remember(new URL(url).pathname, HERE);
    location.assign(url);
  } catch (error) {
    const lost = "No answer came. Tap your name again.";
    fill(byId("greeting"), error instanceof Refusal ? sentence(error.message) : lost);
  }
}

/** @param {Sent.SeatOnOffer & { held: string | null }} seat */
function seatButton({ name, free, held }) {
  const onclick = () => (held ? location.assign(held) : takeSeat(name));
  const note = !free && html("small", {}, held ? "your seat" : "taken");
  const attributes = { class: "primary", disabled: !free && !held, onclick };
  return html("button", attributes, html("bdi", {}, name), note);
}

/** Ends when there is no seat to choose: this address is a seat's, or the visitor only watches. */
export async function chooseSeat() {
  const watching = new AbortController();
  function watch() {
    history.replaceState(null, "", WATCH);
    watching.abort();
  }
  let invited = false;
  let shown = null;
  while (location.hash !== WATCH) {
    try {
      invited ||= (await get("view")).seat === null;
      const offered = invited ? (await get("seats")).seats : [];
      if (offered.length === 0) break;
      const seats = await Promise.all(
        offered.map(async (it) => ({ ...it, held: await heldAddress(it) })),
      );
      if (!same(shown, seats)) {
        showDoor("Who are you?", seats.map(seatButton), button("quiet", "Just watch", watch));
      }
      shown = seats;
      if (isLarge() && idleTime() > UNTOUCHED && !seats.some((it) => it.held)) watch();
    } catch (error) {
      if (isLapsed(error)) throw error;
      showDoor("The host's computer does not answer. Trying again…");
      shown = null;
    }
    await pause(watching.signal.aborted ? 0 : 1000, watching.signal);
  }
  byId("door").hidden = true;
}

/** For a watcher who wants to play after all. */
export function backToTheDoor() {
  location.assign(HERE);
}

export function showLapsed() {
  const invitation = recall(HERE);
  document.title = "Camel Up";
  dialogById("dialog").close();
  showDoor(
    "This address no longer leads to a seat. Scan the code on the host's screen to join again.",
    invitation && html("a", { class: "primary", href: invitation }, "Choose a seat"),
  );
}
