// The story of the game, with a picture of the race and the evening's score.

import { showDialog } from "./dialogs.js";
import { button, fill, html, svg } from "./dom.js";
import { keepAsking } from "./link.js";
import { camelShape, coins, counted, drawn, holdings, PLACES } from "./pieces.js";
import { TrackPicture } from "./track.js";

const BEFORE_THE_HOP = 900; // milliseconds, in which to take in a moment's board

/**
 * It fills itself in when the host has gone through the game.
 * @param {string | null} me
 * @param {AbortSignal} signal
 */
export function story(me, signal) {
  const heading = html("h2", {}, "The story of the game");
  const panel = html("section", { class: "panel story" });
  /** @param {string} why */
  const wait = (why) => fill(panel, heading, html("p", { class: "nil" }, why));
  /** @param {Sent.Story} story */
  function tell({ lines, race, evening, text }) {
    panel.hidden = lines.length === 0;
    const told = lines.map((it) => html("li", { class: it.name === me && me && "mine" }, line(it)));
    fill(panel, heading, html("ol", {}, told), copyButton(text));
    const pictures = [race.length > 0 && racePicture(race), evening && score(evening, me)];
    panel.after(fill(html("div", { class: "pictures" }), pictures));
  }
  keepAsking("story", signal, tell, wait);
  return wait("It is being written…");
}

/** @param {Sent.StoryLine} line */
const line = ({ text, moment }) =>
  moment ? html("button", { onclick: () => showMoment(moment, text) }, text) : html("p", {}, text);

/**
 * @param {Sent.Moment} moment
 * @param {string} text
 */
function showMoment({ leg, move, before, after, players }, text) {
  const frame = html("div", { class: "track", role: "img" });
  const picture = new TrackPicture(frame);
  const seats = players.map((it) =>
    html("li", {}, html("bdi", {}, it.name), holdings(it), coins(it.coins)),
  );
  showDialog(
    "moment",
    `Leg ${leg}`,
    { lead: html("p", {}, text), back: "Back to the story" },
    frame,
    html("p", { class: "move" }, move.piece && drawn(move.piece), html("span", {}, move.text)),
    html("ul", {}, seats),
  );
  picture.show(before);
  setTimeout(() => picture.show(after), BEFORE_THE_HOP);
}

/**
 * Over plain http a browser withholds its clipboard, but still copies a selection. Where it will
 * not even do that, the text stays in sight, ready to be copied by hand.
 * @param {string} text
 */
function copyButton(text) {
  const field = html("textarea", { readonly: true, rows: 6, "aria-label": "The story" }, text);
  const copy = button("quiet", "Copy as text", () => {
    copy.after(field);
    field.focus({ preventScroll: true });
    field.setSelectionRange(0, text.length);
    const copied = document.execCommand("copy");
    fill(copy, copied ? "Copied. Paste it into your chat" : "Copy it from here:");
    if (!copied) return;
    field.remove();
    copy.focus({ preventScroll: true });
  });
  return copy;
}

/**
 * Each camel's place after each roll, as a line.
 * @param {readonly Sent.Leg[]} legs
 */
function racePicture(legs) {
  const orders = legs.flatMap((it) => it.orders);
  const [left, width, gap, top] = [24, 236, 20, 26];
  const last = orders[orders.length - 1];
  const step = width / Math.max(1, orders.length - 1);
  /** @param {number} place */
  const y = (place) => top + place * gap;
  /** @param {string} colour */
  function path(colour) {
    const heights = orders.map((it) => y(it.indexOf(colour)));
    const bends = heights.slice(1).map((to, n) => {
      const middle = left + (n + 0.5) * step;
      return `C${middle} ${heights[n]} ${middle} ${to} ${left + (n + 1) * step} ${to}`;
    });
    const d = `M${left} ${heights[0]}${bends.join("")}H${left + width + 6}`;
    const end = `translate(${left + width + 20} ${y(last.indexOf(colour)) + 10}) scale(0.5)`;
    return [
      svg("path", { class: "casing", d }),
      svg("path", { class: `place ${colour}`, d }),
      svg("g", { transform: end }, camelShape(colour)),
    ];
  }
  const bands = legs.map(({ leg, orders: its }, n) => {
    const first = orders.indexOf(its[0]);
    const from = left + Math.max(0, first - 0.5) * step;
    const to = left + Math.min(width, (first + its.length - 0.5) * step);
    return [
      n % 2 === 0 && svg("rect", { x: from, width: to - from, height: y(4) + 10, rx: 4 }),
      svg("text", { x: (from + to) / 2, y: 12 }, to - from > 32 ? `Leg ${leg}` : leg),
    ];
  });
  const leaders = legs.map((it) => it.orders[it.orders.length - 1][0]);
  const label = `The leader after each leg: ${leaders.join(", ")}`;
  return html(
    "section",
    { class: "panel race" },
    html("h2", {}, "The race"),
    svg(
      "svg",
      { viewBox: `0 0 296 ${y(4) + 12}`, role: "img", "aria-label": label },
      bands,
      last.map((_, place) => svg("text", { x: 10, y: y(place) + 4 }, PLACES[place])),
      [...last].reverse().map(path),
    ),
  );
}

/**
 * @param {Sent.Evening} evening
 * @param {string | null} me
 */
function score({ games, players }, me) {
  const rows = players.map((it) =>
    html(
      "li",
      { class: it.name === me && "me" },
      html("bdi", {}, it.name),
      html("span", { class: it.wins === 0 && "nil" }, counted(it.wins, "win")),
      coins(it.coins),
    ),
  );
  const heading = html("h2", {}, `The evening, after ${games} games`);
  return html("section", { class: "panel evening" }, heading, html("ol", { class: "rest" }, rows));
}
