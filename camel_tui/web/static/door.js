// The way in, where a seat is chosen, and the way out, when an address no longer leads to one.

import { button, byId, dialogById, fill, html, same } from "./dom.js";
import { get, HERE, isLapsed, pause, post, Refusal, sentence } from "./link.js";
import { recall, remember } from "./memory.js";
import { setResultsFooter } from "./results.js";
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

let taking = false;

/**
 * The answer may be lost after the host has given the seat. Asking again with the same `claim`
 * then brings the same address.
 * @param {string} name
 */
async function takeSeat(name) {
  if (taking) return;
  taking = true;
  fill(byId("greeting"), "Taking your seat…");
  const claim = crypto.getRandomValues(new Uint32Array(4)).join("-");
  while (taking) {
    try {
      const { url } = await post("seats", { name, claim });
      remember(seatKey(name), url);
      remember(new URL(url).pathname, HERE);
      return location.assign(url);
    } catch (error) {
      taking = !(error instanceof Refusal);
      const lost = "No answer yet. Trying again…";
      fill(byId("greeting"), error instanceof Refusal ? sentence(error.message) : lost);
      await pause(500);
    }
  }
}

/** @param {Sent.SeatOnOffer & { held: string | null, onPhone: boolean }} seat */
function seatButton({ name, free, held, onPhone }) {
  const onclick = () => (held ? location.assign(held) : takeSeat(name));
  const why = onPhone ? "taken" : "ask the host";
  const note = !free && html("small", {}, held ? "your seat" : why);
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
  let shown = null;
  while (location.hash !== WATCH) {
    try {
      const { seat, players, on_phones } = await get("table");
      const offered = seat === null ? (await get("seats")).seats : [];
      if (offered.length === 0) break;
      const onPhones = on_phones.map((it) => players[it].name);
      const seats = await Promise.all(
        offered.map(async (it) => ({
          ...it,
          held: await heldAddress(it),
          onPhone: onPhones.includes(it.name),
        })),
      );
      if (!taking && !same(shown, seats)) {
        const open = seats.some((it) => it.free || it.held);
        const greeting = open ? "Who are you?" : "No seat is free. The host can free one for you.";
        showDoor(greeting, seats.map(seatButton), button("quiet", "Just watch", watch));
        shown = seats;
      }
      if (isLarge() && idleTime() > UNTOUCHED && !seats.some((it) => it.held)) watch();
    } catch (error) {
      if (isLapsed(error)) throw error;
      showDoor("The host's computer does not answer. Has the game been closed? Trying again…");
      shown = null;
    }
    await pause(watching.signal.aborted ? 0 : 1000, watching.signal);
  }
  byId("door").hidden = true;
}

/** Whether this visitor had seats to choose from, and watches instead. */
export const choseToWatch = () => location.hash === WATCH;

export const backToTheDoor = () => location.assign(HERE);

/**
 * Says why, and offers whatever the invitation still leads to.
 * @param {string} why
 */
export async function showLapsed(why) {
  document.title = "Camel Up";
  if (!dialogById("results").open) dialogById("dialog").close();
  setResultsFooter(sentence(why), "Close");
  showDoor(sentence(why));
  const cameFrom = document.referrer.startsWith(`${location.origin}/`) ? document.referrer : "";
  const invitation = recall(HERE) ?? cameFrom;
  const offer = invitation ? await get("seats", { below: invitation }).catch(() => null) : null;
  /** @type {(label: string, href: string) => HTMLElement} */
  const link = (label, href) => html("a", { class: "primary", href }, label);
  const scan = "When the host's screen shows a code, scan it to join again.";
  showDoor(
    sentence(why),
    offer?.seats.some((it) => it.free) && link("Choose a seat", invitation),
    offer ? link("Watch the race", invitation + WATCH) : html("p", { class: "nil" }, scan),
  );
}
