// The things on the table, as elements.

import { html, svg } from "./dom.js";

export const PLACES = ["1st", "2nd", "3rd", "4th", "5th", "6th", "7th", "8th"];

/** @type {(number: number, decimals?: number) => string} */
export const signed = (number, decimals = 0) => {
  const size = Math.abs(number).toFixed(decimals);
  return `${number < 0 && Number(size) > 0 ? "−" : "+"}${size}`;
};

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string} colour */
const letter = (colour) => ({ black: "K", grey: "KW" })[colour] ?? colour[0].toUpperCase();

/**
 * For the few places where a whole name cannot fit. It keeps both ends, which tell names apart.
 * @param {string} name
 */
export function shortened(name) {
  const letters = [...name];
  return letters.length > 12 ? [...letters.slice(0, 6), "…", ...letters.slice(-4)].join("") : name;
}

/** @type {(kind: string, label: string, ...children: import("./dom.js").Children) => HTMLElement} */
const piece = (kind, label, ...children) =>
  html("span", { class: kind, role: "img", "aria-label": label }, children);

/** @param {Sent.ActionName} name */
export const icon = (name) =>
  svg("svg", { class: "icon", "aria-hidden": true }, svg("use", { href: `#${name}` }));

/**
 * For use inside a picture: 40 high, with its feet at 0 and its saddle on the axis.
 * @param {string} colour
 */
export const camelShape = (colour, backward = false) =>
  svg(
    "g",
    { class: `camel ${colour}` },
    svg("use", { href: "#camel", x: -19, y: -40, transform: backward && "scale(-1 1)" }),
    svg("text", { y: -19 }, letter(colour)),
  );

/** @param {string} colour */
export const camel = (colour) =>
  svg(
    "svg",
    { class: "portrait", viewBox: "-19 -41 49 42", role: "img", "aria-label": colour },
    camelShape(colour),
  );

/** @param {Sent.Die} die */
export const die = ({ colour, pips, out }) =>
  piece(
    `die ${colour} ${out ? "" : "waiting"}`,
    `${colour} die, ${out ? (pips ?? "out") : "in the pyramid"}`,
    letter(colour),
    pips,
  );

/**
 * One ticket, several of one colour, or the place where that colour's tickets were.
 * @param {string} colour
 * @param {number[]} faces
 */
export const ticket = (colour, ...faces) =>
  piece(
    `ticket ${colour} ${faces.length ? "" : "gone"}`,
    faces.length ? `${colour} ${faces.join(", ")} ticket` : `no ${colour} ticket`,
    html("small", {}, letter(colour)),
    faces.join("+"),
  );

/**
 * Those of one colour share a piece, so that even a full hand takes little room.
 * @param {readonly Sent.Ticket[]} held
 * @param {number} most of each colour, from the highest down
 */
export function tickets(held, most = Infinity) {
  /** @param {string} colour */
  const faces = (colour) => held.filter((it) => it[0] === colour).map((it) => it[1]);
  const colours = [...new Set(held.map(([colour]) => colour))];
  return colours.map((it) => ticket(it, ...faces(it).sort().reverse().slice(0, most)));
}

/** @param {string | null} colour */
export const card = (colour) =>
  colour
    ? piece(`card ${colour}`, `${colour} card`, camel(colour), html("b", {}, letter(colour)))
    : piece("card back", "face-down card");

/** @param {number} count */
export const coins = (count) => piece("coins", counted(count, "coin"), count);

/**
 * What a player has taken in this leg.
 * @param {Sent.Player} player
 */
export const holdings = ({ tickets: held, pyramid_tickets: rolls }, most = Infinity) => [
  tickets(held, most),
  rolls > 0 && piece("pyramid", counted(rolls, "pyramid ticket"), rolls),
];

/**
 * A gain or a loss of coins.
 * @param {number} number
 */
export const amount = (number) =>
  number
    ? html("b", { class: number > 0 ? "gain" : "loss" }, signed(number))
    : html("b", { class: "nil" }, "·");

/** @param {Sent.Piece} it */
export function drawn(it) {
  switch (it.kind) {
    case "die":
      return die({ ...it, out: true });
    case "ticket":
      return ticket(it.colour, it.face);
    case "card":
      return card(it.colour);
    case "booster": {
      const side = signed(it.side);
      return piece(`booster ${it.side > 0 ? "plus" : "minus"}`, `${side} booster`, side);
    }
    case "tile":
      return html("span", { class: "slab" }, it.tile);
    case "ally":
      return icon("ally");
  }
}
