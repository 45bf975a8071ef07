// What comes up over the table: a leg's payout, and the rules.

import { button, deafAtFirst, dialogById, fill, html } from "./dom.js";
import { keepAsking, post } from "./link.js";
import { amount, camel, coins, PLACES, tickets } from "./pieces.js";
import { hopTime, isBoard } from "./screen.js";

const PAYOUT_ON_A_BOARD = 12_000; // milliseconds

const dialog = dialogById("dialog");
let shown = new AbortController(); // ends with whatever the dialog shows
dialog.addEventListener("close", () => dialog.open || shown.abort());

/**
 * Returns a signal that says when it is gone.
 * @param {string} kind
 * @param {string} title
 * @param {{ lead?: import("./dom.js").Child, back?: string }} parts
 * @param {import("./dom.js").Children} body
 */
export function showDialog(kind, title, { lead, back = "Back to the race" }, ...body) {
  shown.abort();
  shown = new AbortController();
  dialog.className = kind;
  fill(
    dialog,
    html("div", { class: "lead" }, html("h2", { id: "dialog-title" }, title), lead),
    html("div", { class: "body scrolls", tabindex: 0 }, body),
    deafAtFirst(button("primary", back, () => dialog.close())),
  );
  if (!dialog.open) dialog.showModal();
  return shown.signal;
}

let payoutDue = 0;

/**
 * Call it whenever the last leg's payout changes. If a leg has just ended, its payout comes up
 * once the camels have landed.
 * @param {Sent.PageView} table
 * @param {boolean} legEnded
 */
export function payoutChanged(table, legEnded) {
  clearTimeout(payoutDue);
  if (dialog.className === "payout") dialog.close();
  if (!legEnded) return;
  payoutDue = setTimeout(() => {
    if (document.querySelector("dialog[open]")) return; // somebody is reading
    const gone = showPayout(table);
    if (isBoard()) setTimeout(() => gone?.aborted || dialog.close(), PAYOUT_ON_A_BOARD);
  }, hopTime() * 1.2);
}

/** @param {Sent.PageView} table */
export function showPayout({ payout, seat }) {
  if (!payout) return null;
  const { leg, ranking, players, note } = payout;
  const allies = players.some((it) => it.ally);
  const headings = ["Player", "Had", "Bets", "Rolls", ...(allies ? ["Ally"] : []), "Now"];
  const rows = players.map((it, n) => {
    const held = html("span", { class: "row" }, html("bdi", {}, it.name), tickets(it.held));
    const earned = [it.tickets, it.pyramid, ...(allies ? [it.ally] : [])].map(amount);
    const cells = [html("span", { class: "nil" }, it.before), ...earned, coins(it.after)];
    return html(
      "tr",
      { class: n === seat && "me" },
      html("th", { scope: "row" }, held),
      cells.map((cell) => html("td", {}, cell)),
    );
  });
  const order = ranking.map((it, n) => html("li", {}, camel(it), PLACES[n]));
  const head = headings.map((it) => html("th", { scope: "col" }, it));
  return showDialog(
    "payout",
    `${ranking[0]} wins leg ${leg}`,
    { lead: html("ol", { class: "order" }, order) },
    html("table", {}, html("tr", {}, head), rows),
    note && html("p", { class: "note" }, note),
  );
}

/** @param {import("./dom.js").Child} more what else this visitor can do */
export function showRules(more) {
  const rules = html("div", {}, html("p", { class: "nil" }, "Fetching the rules…"));
  /** @param {Sent.Chapter} chapter */
  const chapter = ({ title, rules }) => [
    html("h3", {}, title),
    rules.map(({ heading, text }) => html("p", {}, html("b", {}, `${heading}. `), text)),
  ];
  keepAsking(
    "rules",
    showDialog("rules", "How to play", {}, rules, more),
    ({ chapters }) => fill(rules, chapters.map(chapter)),
    (why) => fill(rules, html("p", { class: "nil" }, why)),
  );
}

export function leavingTheSeat() {
  const about = html("p", {}, "To play at the keyboard or in another browser, leave your seat.");
  async function leave() {
    if (!confirm("Give up this seat?")) return;
    await post("leave").catch(() => fill(about, "No answer came, so you may still have the seat."));
  }
  return [html("h3", {}, "Your seat"), about, button("quiet", "Leave this seat", leave)];
}
