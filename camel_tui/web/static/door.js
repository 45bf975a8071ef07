// The way in, where a seat is chosen, and the way out, when an address no longer leads to one.

import { button, byId, dialogById, fill, html, same } from "./dom.js";
import { get, HERE, isLapsed, pause, post, Refusal, sentence } from "./link.js";
import { recall, remember } from "./memory.js";
import { setResultsFooter } from "./results.js";
import { idleTime, isLarge } from "./screen.js";
import { poster } from "./track.js";

const WATCH = "#watch"; // at the end of the invitation's address, so that a reload keeps it
const UNTOUCHED = 20_000; // milliseconds, after which a large screen is taken for a television

/** @type {(Sent.Person & { held: string | null })[] | null} the seats that are on screen */
let offered = null;

/**
 * @param {string} greeting
 * @param {import("./dom.js").Children} choices
 */
export function showDoor(greeting, ...choices) {
  offered = null;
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
 * @param {Sent.Person} seat
 */
async function heldAddress({ name, free }) {
  const url = !free && recall(seatKey(name));
  if (!url) return null;
  try {
    await get("view", { below: url });
    return url;
  } catch (error) {
    if (!isLapsed(error)) return url;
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

/** @param {Sent.Person & { held: string | null }} seat */
function seatButton({ name, free, held, on_phone }) {
  const onclick = () => (held ? location.assign(held) : takeSeat(name));
  const why = on_phone ? "taken" : "ask the host";
  const note = !free && html("small", {}, held ? "your seat" : why);
  const attributes = { class: "primary", disabled: !free && !held, onclick };
  return html("button", attributes, html("bdi", {}, name), note);
}

/** Whether this visitor had seats to choose from, and watches instead. */
export const choseToWatch = () => location.hash === WATCH;

/** @param {Sent.PageView} table */
export const isAtTheDoor = ({ seat, people }) =>
  seat === null && people.length > 0 && !choseToWatch();

export const backToTheDoor = () => location.assign(HERE);

const watch = () => location.replace(WATCH);

/** @param {readonly Sent.Person[]} people */
export async function offerSeats(people) {
  const seats = await Promise.all(
    people.map(async (it) => ({ ...it, held: await heldAddress(it) })),
  );
  if (choseToWatch() || (same(offered, seats) && !byId("door").hidden)) return;
  const open = seats.some((it) => it.free || it.held);
  const greeting = open ? "Who are you?" : "No seat is free. The host can free one for you.";
  showDoor(
    taking ? "Taking your seat…" : greeting,
    seats.map(seatButton),
    button("quiet", "Just watch", watch),
  );
  offered = seats;
}

setInterval(() => {
  const undecided = offered?.every((it) => !it.held) && !byId("door").hidden;
  if (undecided && isLarge() && idleTime() > UNTOUCHED) watch();
}, 1000);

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
