// The finish: the cards turned up, the podium, and what there is to learn from the game.
// It covers the table until it is closed, whatever happens there meanwhile.

import { button, deafAtFirst, dialogById, fill, html } from "./dom.js";
import { keepAsking } from "./link.js";
import { amount, camel, card, coins, PLACES } from "./pieces.js";
import { hopTime } from "./screen.js";

const dialog = dialogById("results");
const status = html("p", { role: "status" });
const done = button("primary", "", () => dialog.close());

let due = 0;
let shown = new AbortController();
dialog.addEventListener("close", () => dialog.open || shown.abort());

/**
 * @param {Sent.Finish} finish
 * @param {string | null} me
 * @param {boolean} live whether the race has just ended, so that the cards turn up one by one
 */
export function showResults(finish, me, live) {
  hideResults();
  due = setTimeout(() => draw(finish, me, live), live ? hopTime() * 2 : 0);
}

export function hideResults() {
  clearTimeout(due);
  dialog.close();
}

/**
 * @param {string} text what is going on at the table behind the results
 * @param {string} label of the button that goes there
 */
export function setResultsFooter(text, label) {
  fill(status, text);
  fill(done, label);
}

/** @type {typeof showResults} */
function draw(finish, me, live) {
  shown.abort();
  shown = new AbortController();
  // The style sheet plays the reveal: each part waits for as many beats as it is given.
  const cards = finish.piles.flatMap((it) => it.cards);
  const pace = Math.min(1, 10 / cards.length);
  const after = { "--beat": cards.length * pace };
  const ceremony = html("section", { class: "panel ceremony", ...after }, podium(finish, me));
  const piles = finish.piles.map((it) => pile(it, (card) => cards.indexOf(card) * pace));
  const note = finish.note && html("p", { class: "note", ...after }, finish.note);
  dialog.className = live ? "live" : "";
  fill(
    dialog,
    html(
      "div",
      { class: "body", tabindex: 0 },
      html(
        "div",
        { class: "outcome scrolls" },
        ceremony,
        html("div", { class: "piles" }, piles),
        note,
      ),
      html("div", { class: "afterword scrolls", ...after }, me !== null && costliest(shown.signal)),
    ),
    html("footer", {}, status, deafAtFirst(done)),
  );
  dialogById("dialog").close();
  dialog.showModal();
}

/**
 * @param {Sent.TurnedPile} pile
 * @param {(card: Sent.TurnedCard) => number} beatOf
 */
function pile({ name, camel: right, cards }, beatOf) {
  const turned = cards.map((it) =>
    html(
      "li",
      { "--beat": beatOf(it) },
      html("span", { class: "turning" }, html("span", { class: "card back" }), card(it.colour)),
      html("bdi", {}, it.name),
      amount(it.pays),
    ),
  );
  return html(
    "section",
    { class: "panel pile" },
    html("h2", {}, `The ${name} pile`, camel(right)),
    cards.length ? html("ol", {}, turned) : html("p", {}, "Nobody played a card."),
  );
}

/**
 * @param {Sent.Finish} finish
 * @param {string | null} me
 */
function podium({ title, places, ranking }, me) {
  const steps = places.map((it, n) =>
    html(
      "li",
      { class: `place-${it.place} ${it.name === me ? "me" : ""}` },
      n === 0 && camel(ranking[0]),
      html("bdi", {}, it.name),
      coins(it.coins),
      html("span", { class: "step" }, PLACES[it.place - 1]),
    ),
  );
  const flecks = Array.from({ length: 30 }, (_, n) =>
    html("i", { class: ranking[n % 5], "--x": Math.random(), "--lag": Math.random() }),
  );
  return [
    html("div", { class: "confetti" }, flecks),
    html("h2", {}, title),
    html("ol", { class: "podium" }, steps.slice(0, 3)),
    html("ol", { class: "rest" }, steps.slice(3)),
  ];
}

/** @param {AbortSignal} signal */
function costliest(signal) {
  const body = html("div", {}, html("p", {}, "The expert is going through your game…"));
  /** @param {Sent.Slip} it */
  const slip = (it) =>
    html(
      "li",
      {},
      html("h3", {}, it.played, html("span", { class: "loss" }, it.grade)),
      html("p", {}, `In leg ${it.leg}, it cost ${it.cost}.`),
      html("p", {}, html("b", {}, `Better: ${it.best}. `), it.why),
    );
  const faultless = html("p", {}, "The expert would have played just as you did.");
  keepAsking(
    "review",
    signal,
    ({ moves }) => fill(body, moves.length ? html("ol", {}, moves.map(slip)) : faultless),
    (why) => fill(body, html("p", {}, `The expert is going through your game. ${why}`)),
  );
  return html(
    "section",
    { class: "panel costliest" },
    html("h2", {}, "Your costliest moves"),
    body,
  );
}
