// Making a move: an action, one of its choices, and a button that says what will be played.
// That button is never where the tap before it was, so a double tap plays nothing.

import { get } from "./link.js";
import { byId, die, drawn, fill, holdings, html, icon } from "./pieces.js";
import { pointAt } from "./track.js";

const NAMES = ["roll", "bet", "booster", "card", "ally"];

const sheet = byId("sheet");
const buttons = NAMES.map((name) =>
  html("button", { "aria-controls": "sheet", onclick: () => toggle(name) }, icon(name), name),
);
fill(byId("actions"), buttons);

let table = null; // the one on which moves are offered
let play = null;
let opened = null;

/** A half-made move belongs to the table that it was begun on, so any other table drops it. */
export function offerMoves(next, onMove) {
  const same = table?.number === next?.number;
  [table, play] = [next, onMove];
  buttons.forEach((button, n) => button.setAttribute("aria-disabled", !offered(NAMES[n])));
  if (!same) close();
}

const offered = (name) => table?.actions.find((action) => action.name === name);

function close() {
  const hadFocus = sheet.contains(document.activeElement);
  if (hadFocus) (buttons[NAMES.indexOf(opened)] ?? buttons[0]).focus();
  show(null);
}

function show(name, title, ...body) {
  opened = name;
  sheet.hidden = !name;
  pointAt(null);
  buttons.forEach((button, n) => button.setAttribute("aria-expanded", NAMES[n] === name));
  const back = html("button", { class: "round", "aria-label": "Back", onclick: close }, "×");
  fill(sheet, name && [html("h2", { id: "sheet-title" }, title), body, back]);
  if (name) {
    scrollTo(0, 0); // the track stays in sight
    sheet.focus({ preventScroll: true });
  }
}

function toggle(name) {
  const action = offered(name);
  if (!action || opened === name) return close();
  const confirm = html("div", { class: "confirm" });
  const choose = (choice) => {
    pointAt(choice.piece?.tile);
    fill(confirm, choice.moves.map(playButton));
  };
  const about = html("p", {}, action.about);
  if (name === "roll") {
    const dice = table.dice.filter((it) => !it.out).map(({ colour }) => die({ colour, out: false }));
    show(name, action.title, about, html("div", { class: "choices" }, dice), confirm);
    return choose(action.choices[0]);
  }
  const options = action.choices.map((choice) =>
    html(
      "label",
      {},
      html("input", {
        type: "radio",
        name,
        "aria-label": choice.label,
        onchange: () => choose(choice),
      }),
      face(choice),
    ),
  );
  const group = { class: `choices of-${name}`, role: "radiogroup", "aria-label": action.title };
  fill(confirm, html("span", {}, "Choose one"));
  show(name, action.title, about, html("div", group, options), confirm);
}

function face({ piece, label }) {
  if (piece.kind === "tile") return html("span", { class: "slab" }, piece.tile);
  if (piece.kind !== "player") return drawn(piece);
  const held = html("span", { class: "row" }, holdings(table.players[piece.seat]));
  return html("span", { class: "partner" }, html("bdi", {}, label), held);
}

function playButton({ label, move }) {
  const { number } = table;
  function onclick() {
    close();
    play(move, number);
  }
  return html("button", { class: "primary", onclick }, label);
}

export async function showHint() {
  if (!table) return;
  const { number } = table;
  show("hint", "Thinking…");
  const hint = await get("/hint").catch((error) => ({ error }));
  if (opened !== "hint" || table?.number !== number) return;
  if (hint.error) return show("hint", "No hint", html("p", {}, hint.error.message));
  show("hint", `Hint: ${hint.best}`, html("p", {}, hint.why));
}

addEventListener("keydown", (event) => {
  if (byId("dialog").open || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "Escape") close();
  else if (NAMES[event.key - 1]) toggle(NAMES[event.key - 1]);
});
