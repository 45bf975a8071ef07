// Making a move: an action, one of its choices, and a button that says what will be played.
// That button is never where the tap before it was, so a double tap plays nothing.

import { byId, deafAtFirst, fill, html } from "./dom.js";
import { chance, worth } from "./figures.js";
import { keepAsking, post, Refusal } from "./link.js";
import { tell } from "./notice.js";
import { drawn, holdings, icon, shortened, signed } from "./pieces.js";
import { TrackPicture } from "./track.js";

/** @type {Sent.ActionName[]} */
const NAMES = ["roll", "bet", "booster", "card", "ally"];

export const track = new TrackPicture(byId("track"));

const sheet = byId("sheet");
const buttons = NAMES.map((name) =>
  html("button", { "aria-controls": "sheet", onclick: () => toggle(name) }, icon(name), name),
);
fill(byId("actions"), buttons);

/** @type {Sent.PageView | null} */
let table = null;
let connected = true;
let sending = false;
/** @type {Sent.ActionName | "hint" | null} */
let opened = null;
let askingForHint = new AbortController();
/** @type {Map<Element, () => import("./dom.js").Child>} what the open sheet shows of the odds */
const notes = new Map();

/**
 * A half-made move belongs to the table that it was begun on, so any other table drops it.
 * @param {Sent.PageView} next
 */
export function offerMoves(next) {
  const moved = table?.number !== next.number;
  const hintsChanged = table?.hints !== next.hints;
  table = next;
  if (moved) {
    sending = false;
    tell("move", null);
  }
  if (moved || hintsChanged) close();
  buttons[NAMES.indexOf("ally")].hidden = !next.allies;
  drawButtons();
}

/** @param {boolean} now */
export function setConnected(now) {
  connected = now;
  drawButtons();
}

/** @param {Sent.ActionName} name */
const offered = (name) =>
  connected && !sending ? table?.actions.find((it) => it.name === name) : undefined;

function drawButtons() {
  for (const [n, name] of NAMES.entries()) {
    buttons[n].setAttribute("aria-disabled", String(!offered(name)));
    buttons[n].setAttribute("aria-expanded", String(name === opened));
  }
  sheet.querySelector("fieldset")?.toggleAttribute("disabled", !connected);
}

function close() {
  if (sheet.contains(document.activeElement)) {
    (buttons.find((_, n) => NAMES[n] === opened) ?? buttons[0]).focus();
  }
  open(null);
}

/** @param {typeof opened} name */
function open(name) {
  opened = name;
  sheet.hidden = !name;
  sheet.className = name ? `of-${name}` : "";
  askingForHint.abort();
  notes.clear();
  track.pointAt(null);
  fill(sheet);
  drawButtons();
  if (name) sheet.focus({ preventScroll: true });
}

/**
 * Returns the place for the buttons that play the move.
 * @param {string} title
 * @param {import("./dom.js").Children} body
 */
function drawSheet(title, ...body) {
  const confirm = html("fieldset", { class: "confirm", disabled: !connected });
  fill(
    sheet,
    html("h2", { id: "sheet-title" }, title),
    html("div", { class: "body" }, body),
    confirm,
    html("button", { class: "round", "aria-label": "Back", onclick: close }, "×"),
  );
  return confirm;
}

/** @param {Sent.ActionName} name */
function toggle(name) {
  const action = offered(name);
  if (!action || opened === name) return close();
  open(name);
  const about = html("p", {}, action.about);
  if (name === "roll") {
    return fill(drawSheet(action.title, about, stillIn()), action.choices[0].moves.map(playButton));
  }
  const options = action.choices.map((choice) => {
    function onchange() {
      track.pointAt(choice.piece?.kind === "tile" ? choice.piece.tile : null);
      fill(confirm, choice.moves.map(playButton));
    }
    const input = html("input", { type: "radio", name, "aria-label": choice.label, onchange });
    const odds = note(() => oddsOf(choice));
    return html("label", {}, input, face(choice, odds));
  });
  const group = { class: "choices", role: "radiogroup", "aria-label": action.title };
  const confirm = drawSheet(action.title, about, html("div", group, options));
  return fill(confirm, html("span", {}, "Choose one"));
}

function stillIn() {
  const dice = table?.dice.filter((it) => !it.out).map((it) => it.colour) ?? [];
  const each = dice.map((it, n) => [n > 0 && ", ", html("span", { class: `dot ${it}` }, it)]);
  return html("p", {}, "Still in the pyramid: ", each, ".");
}

/**
 * @param {Sent.Choice} choice
 * @param {HTMLElement | null} odds
 */
function face({ piece, label }, odds) {
  if (piece?.kind !== "ally" || !table) return [piece && drawn(piece), odds];
  const best = holdings(table.players[piece.seat], 1);
  return [html("bdi", {}, shortened(label)), html("span", { class: "row" }, odds, best)];
}

/**
 * A place for figures, which is filled again when they come.
 * @param {() => import("./dom.js").Child} figures
 */
function note(figures) {
  if (!table?.hints) return null;
  const place = html("small", { class: "figures" }, figures());
  notes.set(place, figures);
  return place;
}

export function drawNotes() {
  for (const [place, figures] of notes) fill(place, figures());
}

/** @param {Sent.Choice} choice */
function oddsOf({ piece, label, moves }) {
  /** @type {(word: string, column: keyof Sent.Chances) => HTMLElement} */
  const line = (word, column) =>
    html("span", {}, `${word} `, html("b", {}, chance(label, column).text));
  if (piece?.kind === "ticket") return [line("1st", "wins_leg"), line("2nd", "second")];
  if (piece?.kind === "card") return [line("win", "wins_race"), line("last", "last")];
  const known = moves.map(worth).filter((it) => it !== null);
  const best = known.length ? signed(Math.max(...known), 1).replace("+", "") : "…";
  return html("span", { class: "coins" }, best);
}

/** @param {Sent.Move} move */
function playButton(move) {
  const average = note(() => {
    const coins = worth(move);
    return coins !== null && `worth ${signed(coins, 1)} coins`;
  });
  const attributes = { class: "primary", "aria-label": move.label, onclick: () => play(move) };
  return html("button", attributes, move.label, average);
}

/** @param {Sent.Move} move */
async function play({ move }) {
  const number = table?.number;
  sending = true;
  close();
  tell("move", null);
  try {
    await post("moves", { move, number });
  } catch (error) {
    if (table?.number !== number) return; // the stream has shown what became of it
    const lost = "No answer came. If your move does not show, play it again.";
    tell("move", error instanceof Refusal ? `Not played: ${error.message}.` : lost, () => {});
    sending = false;
    drawButtons();
  }
}

export function showHint() {
  if (opened === "hint" || !offered("roll")) return;
  open("hint");
  drawSheet("Hint", html("p", {}, "Thinking…"));
  askingForHint = new AbortController();
  keepAsking(
    "hint",
    askingForHint.signal,
    ({ best, why }) =>
      fill(drawSheet(`Hint: ${best.label}`, html("p", {}, why)), deafAtFirst(playButton(best))),
    (why) => drawSheet("Hint", html("p", {}, why)),
  );
}

addEventListener("keydown", (event) => {
  if (document.querySelector("dialog[open]") || event.ctrlKey || event.metaKey || event.altKey) {
    return;
  }
  const name = NAMES[Number(event.key) - 1];
  if (event.key === "Escape") close();
  else if (name) toggle(name);
});
