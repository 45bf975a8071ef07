// The odds and the standings. They come a moment after their table, and until then the page
// shows none: a figure that was worked out for an earlier table is never on screen.

import { byId, fill, html } from "./dom.js";
import { keepAsking } from "./link.js";
import { camel } from "./pieces.js";

/** @type {Record<keyof Sent.Chances, string>} */
const HEADINGS = {
  wins_leg: "Wins leg",
  second: "2nd in leg",
  wins_race: "Wins race",
  last: "Ends last",
};
const COLUMNS = /** @type {(keyof Sent.Chances)[]} */ (Object.keys(HEADINGS));
const NOT_YET = "…";

/** @type {Sent.PageView | null} */
let table = null;
/** @type {Sent.Odds | null} */
let odds = null;
/** @type {Sent.Standings | null} */
let standings = null;
const trouble = { odds: "", standings: "" };
let asking = new AbortController();

/**
 * @param {Sent.PageView} next
 * @param {() => unknown} onChange
 */
export function renewFigures(next, onChange) {
  const asked = table?.number === next.number && table.hints === next.hints;
  table = next;
  function draw() {
    drawOdds();
    drawStandings();
    onChange();
  }
  /**
   * @template {keyof typeof trouble} Path
   * @param {Path} path
   * @param {(answer: Sent.Gets[Path]) => unknown} keep
   */
  function ask(path, keep) {
    /** @param {string} why */
    function explain(why) {
      trouble[path] = why && `The ${path} are late. ${why}`;
      draw();
    }
    /** @param {Sent.Gets[Path]} answer */
    function hear(answer) {
      keep(answer);
      explain("");
    }
    keepAsking(path, asking.signal, hear, explain);
  }
  if (!asked) {
    asking.abort();
    asking = new AbortController();
    trouble.odds = trouble.standings = "";
    if (showsOdds()) ask("odds", (answer) => (odds = answer));
    if (showsStandings()) ask("standings", (answer) => (standings = answer));
  }
  draw();
}

const showsOdds = () => Boolean(table?.hints && !table.over);
const showsStandings = () => showsOdds() && table?.seat === null;

/**
 * The camels' chances hold for as long as they and the dice stay where they are.
 * @type {(colour: string, column: keyof Sent.Chances) => Sent.Chance}
 */
export const chance = (colour, column) =>
  odds && odds.position === table?.position
    ? odds.racers[colour][column]
    : { share: 0, text: NOT_YET };

/**
 * The coins that a move brings on average, once that is known.
 * @param {Sent.Move} move
 */
export const worth = ({ move }) =>
  odds && odds.number === table?.number ? (odds.worth[move] ?? null) : null;

function drawStandings() {
  const fresh = standings?.number === table?.number ? standings : null;
  for (const [seat, place] of document.querySelectorAll("#players .standing").entries()) {
    const { share, text } = fresh?.chances[seat] ?? { share: 0, text: NOT_YET };
    const bar = html("i", { "--share": share });
    fill(place, showsStandings() && [bar, html("span", {}, "wins ", html("b", {}, text))]);
  }
}

function drawOdds() {
  byId("odds").hidden = byId("brief-odds").hidden = !showsOdds();
  if (!table) return;
  const { ranking } = table.track;
  const late = odds?.position !== table.position && trouble.odds;
  const brief = COLUMNS.map((column) =>
    html(
      "div",
      { class: column },
      html("span", {}, HEADINGS[column]),
      ranking.map((colour) => html("b", {}, chance(colour, column).text)),
    ),
  );
  fill(byId("brief-odds"), late ? html("p", {}, late) : brief);

  /** @param {Sent.Chance} it */
  const cell = ({ share, text }) => html("td", { "--share": share }, text);
  const headings = ["Odds", ...Object.values(HEADINGS)];
  const rows = ranking.map((colour) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, camel(colour)),
      COLUMNS.map((column) => cell(chance(colour, column))),
    ),
  );
  const why = late || trouble.standings;
  const head = headings.map((it) => html("th", { scope: "col" }, it));
  fill(byId("odds"), html("table", {}, html("tr", {}, head), rows), why && html("p", {}, why));
}
