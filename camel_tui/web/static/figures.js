// The odds. They come a moment after their table, and until then the page shows none: a figure
// that was worked out for an earlier table is never on screen.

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

/** @type {Sent.Table | null} */
let table = null;
/** @type {Sent.Odds | null} */
let odds = null;
let trouble = "";
let asking = new AbortController();

/**
 * @param {Sent.Table} next
 * @param {() => unknown} onChange
 */
export function renewOdds(next, onChange) {
  const wanted = next.hints && !next.over;
  const asked = table?.number === next.number && table.hints === next.hints;
  table = next;
  if (!asked) {
    asking.abort();
    asking = new AbortController();
    trouble = "";
    /** @type {(answer: Sent.Odds | null, why: string) => void} */
    const hear = (answer, why) => {
      [odds, trouble] = [answer, why];
      drawOdds();
      onChange();
    };
    if (wanted) {
      keepAsking(
        "odds",
        asking.signal,
        (answer) => hear(answer, ""),
        (why) => hear(odds, why),
      );
    }
  }
  byId("odds").hidden = byId("brief-odds").hidden = !wanted;
  drawOdds();
}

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

/** Why the odds are late, if they are. */
export const oddsTrouble = () => trouble && `The odds are late. ${trouble}`;

function drawOdds() {
  if (!table) return;
  const { ranking } = table.track;
  const late = odds?.position !== table.position && oddsTrouble();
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
  const head = headings.map((it) => html("th", { scope: "col" }, it));
  fill(byId("odds"), html("table", {}, html("tr", {}, head), rows), late && html("p", {}, late));
}
