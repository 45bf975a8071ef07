// The things on the table, as elements. Text only ever becomes a text node, so it stays text.

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  return fill(element, children);
}

/** Replaces what an element holds. Children may be nested lists, and `false` or null for none. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((it) => it !== false && it != null));
  return element;
}

export const html = (tag, attributes = {}, ...children) =>
  filled(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const byId = (id) => document.getElementById(id);
export const signed = (number) => (number < 0 ? `−${-number}` : `+${number}`);
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
export const letter = (colour) => ({ black: "K", grey: "KW" })[colour] ?? colour[0].toUpperCase();

const piece = (kind, label, ...children) =>
  html("span", { class: kind, role: "img", "aria-label": label }, children);

export const icon = (name) =>
  svg("svg", { class: "icon", "aria-hidden": true }, svg("use", { href: `#${name}` }));

/** For use inside a picture: 40 high, with its feet at 0 and its saddle on the axis. */
export const camelShape = (colour, backward = false) =>
  svg(
    "g",
    { class: `camel ${colour}` },
    svg("use", { href: "#camel", x: -19, y: -40, transform: backward && "scale(-1 1)" }),
    svg("text", { y: -19 }, letter(colour)),
  );

export const camel = (colour) =>
  svg(
    "svg",
    { class: "portrait", viewBox: "-19 -41 49 42", role: "img", "aria-label": colour },
    camelShape(colour),
  );

export const die = ({ colour, pips, out = true }) =>
  piece(
    `die ${colour} ${out ? "" : "waiting"}`,
    `${colour} die, ${out ? (pips ?? "out") : "in the pyramid"}`,
    letter(colour),
    pips,
  );

export const ticket = ({ colour, face }) =>
  piece(
    `ticket ${colour} ${face ? "" : "gone"}`,
    face ? `${colour} ${face} ticket` : `no ${colour} ticket`,
    html("small", {}, letter(colour)),
    face,
  );

export const card = ({ colour }) =>
  colour
    ? piece(`card ${colour}`, `${colour} card`, camel(colour), html("b", {}, letter(colour)))
    : piece("card back", "face-down card");

export const booster = ({ side }) =>
  piece(`booster ${side > 0 ? "plus" : "minus"}`, `${signed(side)} booster`, signed(side));

export const coins = (count) => piece("coins", counted(count, "coin"), count);

/** What a player has taken in this leg. */
export const holdings = (player) => [
  player.tickets.map(([colour, face]) => ticket({ colour, face })),
  player.pyramid_tickets > 0 &&
    piece("pyramid", counted(player.pyramid_tickets, "pyramid ticket"), player.pyramid_tickets),
];

/** A piece as the server describes one. */
export const drawn = (it) => ({ die, ticket, card, booster, ally: () => icon("ally") })[it.kind](it);
