// The table as one seat, or an onlooker, sees it. Each message from the host redraws all of it.

import { leavingTheSeat, payoutChanged, showPayout, showRules } from "./dialogs.js";
import { button, byId, fill, html, same } from "./dom.js";
import { backToTheDoor, choseToWatch } from "./door.js";
import { renewFigures } from "./figures.js";
import { tell } from "./notice.js";
import { card, coins, counted, die, drawn, holdings, icon, shortened, ticket } from "./pieces.js";
import { followResults, setResultsFooter, showResults } from "./results.js";
import { drawNotes, offerMoves, setConnected, showHint, track } from "./turn.js";

/** @type {Sent.PageView | null} */
let shown = null;

/**
 * @param {Sent.PageView} table
 * @param {import("./link.js").Outage | null} outage if there is one, `table` is the last that came
 */
export function showTable(table, outage) {
  byId("door").hidden = true;
  byId("table").hidden = false;
  setConnected(!outage);
  for (const topic of /** @type {const} */ (["lost", "closed"])) {
    tell(topic, outage?.outage === topic ? outage.why : null);
  }
  if (!same(shown, table)) {
    draw(table);
    react(shown, table);
    shown = table;
  }
  byId("table").classList.toggle("my-turn", !outage && myTurn(table));
  const rematch = !table.finish && `A new game has begun. ${headline(table)}.`;
  setResultsFooter(outage?.why || rematch || "", rematch ? "To the new game" : "See the board");
}

/** @param {Sent.PageView | null} table */
const myTurn = (table) => Boolean(table?.actions.length);

/** @param {Sent.PageView} table */
const myName = ({ seat, players }) => (seat === null ? null : players[seat].name);

/** @param {Sent.PageView} table */
function draw(table) {
  document.body.classList.toggle("watching", table.seat === null);
  byId("actions").hidden = byId("mine").hidden = table.seat === null || table.over;
  drawHeader(table);
  fill(byId("dice"), table.dice.map(die));
  const offers = table.track.ranking.map((it) => ticket(it, ...table.tickets_left[it].slice(0, 1)));
  fill(byId("offers"), offers);
  drawPlayers(table);
  drawNews(table);
  drawMine(table);
  renewFigures(table, drawNotes);
  offerMoves(table);
  track.show(table.track);
}

/** @type {number | undefined} */
let noticeRead;

/**
 * What happens once, because of a change.
 * @param {Sent.PageView | null} before
 * @param {Sent.PageView} table
 */
function react(before, table) {
  const { notice } = table;
  const unread = notice && notice.number !== noticeRead;
  tell("host", unread ? notice.text : null, () => {
    noticeRead = notice?.number;
  });
  const unsaved = "The host's computer cannot save the game just now. You can play on.";
  tell("unsaved", table.saved ? null : unsaved);
  followResults(before, table, myName(table));
  if (!before) return;
  if (!same(before.payout, table.payout))
    payoutChanged(table, table.leg > before.leg && !table.over);
  if (myTurn(table) && !myTurn(before)) navigator.vibrate?.(80);
}

/** @param {Sent.PageView} table */
function headline(table) {
  if (table.over) return table.finish ? "The race is over" : "Now for the cards…";
  const { name } = table.players[table.turn];
  if (!myTurn(table)) return `${shortened(name)} to move`;
  return shortened(name) === name ? `Your turn, ${name}` : "Your turn";
}

/** @param {Sent.PageView} table */
function drawHeader(table) {
  fill(byId("leg"), `Leg ${table.leg}`);
  fill(byId("whose-turn"), headline(table));
  document.title = `${headline(table)} · Camel Up`;
  const told = [table.news[0]?.text, table.finish?.title ?? headline(table)];
  fill(byId("spoken"), told.filter(Boolean).join(". "));

  const [label, onclick] = extraButton(table) ?? ["", null];
  Object.assign(fill(byId("offer"), label), { hidden: !onclick, onclick });
  byId("open-rules").onclick = () => showRules(table.seat !== null && leavingTheSeat());
}

/**
 * @param {Sent.PageView} table
 * @returns {[string, () => unknown] | null}
 */
function extraButton(table) {
  if (table.finish) return ["Results", () => showResults(table.results, myName(table))];
  if (table.hints && myTurn(table)) return ["Hint", showHint];
  return choseToWatch() ? ["Join", backToTheDoor] : null;
}

/** @param {Sent.PageView} table */
function drawPlayers(table) {
  /** @type {(seat: number, pile: Sent.Pile) => import("./dom.js").Child} */
  const played = (seat, pile) => {
    const count = table.cards.filter(([owner, on]) => owner === seat && on === pile).length;
    const label = `${counted(count, "card")} on the ${pile} pile`;
    const mark = { class: "played", role: "img", "aria-label": label, title: label };
    const word = pile === "winner" ? "win" : "lose";
    return count > 0 && html("span", mark, word, count > 1 && `×${count}`);
  };
  /** @param {number} seat */
  const ally = (seat) =>
    html(
      "span",
      { class: "ally" },
      icon("ally"),
      html("span", { class: "unseen" }, "allied with "),
      html("bdi", {}, shortened(table.players[seat].name)),
    );
  const players = table.players.map((it, seat) =>
    html(
      "li",
      { class: seat === table.seat && "me", "aria-current": seat === table.turn && !table.over },
      html("bdi", {}, it.name),
      coins(it.coins),
      html(
        "span",
        { class: "row" },
        holdings(it),
        played(seat, "winner"),
        played(seat, "loser"),
        it.ally !== null && ally(it.ally),
      ),
      html("span", { class: "standing" }),
    ),
  );
  const longest = Math.max(...table.players.map((it) => it.name.length));
  fill(byId("players"), players).style.setProperty("--longest", String(longest));
}

/** @param {Sent.PageView} table */
function drawNews(table) {
  /** @param {Sent.News} news */
  const line = ({ text, piece }) => [
    html("span", { "aria-hidden": true }, piece && drawn(piece)),
    html("p", {}, text),
  ];
  const [latest, ...earlier] = table.news;
  fill(byId("latest"), line(latest ?? { text: "The camels are at the start.", piece: null }));
  // What came before a player's own last move is old news to them.
  const mine = table.news.findIndex((it) => it.seat !== null && it.seat === table.seat);
  const lines = earlier.map((it, n) =>
    html("li", { class: mine >= 0 && n + 1 >= mine && "old" }, line(it)),
  );
  fill(
    byId("news"),
    lines.length > 0 && [html("h2", {}, "Before that"), html("ol", {}, lines)],
    table.payout && button("quiet", `What leg ${table.payout.leg} paid`, () => showPayout(table)),
    table.results &&
      !table.finish &&
      button("quiet", "The last game's results", () => showResults(table.results, myName(table))),
  );
}

/** @param {Sent.PageView} table */
function drawMine({ seat, players, hand, cards }) {
  if (seat === null) return;
  const me = players[seat];
  /** @type {(title: string, ...pieces: import("./dom.js").Children) => HTMLElement} */
  const part = (title, ...pieces) =>
    html("section", {}, html("h2", {}, title), html("div", { class: "row" }, pieces));
  const down = cards
    .filter(([owner]) => owner === seat)
    .map(([, pile, colour]) =>
      html("span", { class: "down" }, card(colour), pile === "winner" ? "win" : "lose"),
    );
  const none = html("span", { class: "nil" }, "No tickets in this leg");
  fill(
    byId("mine"),
    part("Your cards", hand.map(card), down),
    part("Your tickets", me.tickets.length + me.pyramid_tickets ? holdings(me) : none),
  );
}
