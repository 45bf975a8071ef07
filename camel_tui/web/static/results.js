// The finish: the cards turned up, the podium, and what there is to learn from the game.
// It covers the table until it is closed, whatever happens there meanwhile.

import { button, deafAtFirst, dialogById, fill, html } from "./dom.js";
import { HERE, keepAsking } from "./link.js";
import { recall, remember } from "./memory.js";
import { amount, camel, card, coins, PLACES } from "./pieces.js";
import { hopTime, isBoard } from "./screen.js";
import { story } from "./story.js";

const dialog = dialogById("results");
const status = html("p", { role: "status" });
const done = button("primary", "", () => dialog.close());

let due = 0;
let yielding = 0;
let shown = new AbortController();
dialog.addEventListener("close", () => dialog.open || shown.abort());

const CLOSED = `${HERE} results`; // under which the browser remembers the last that were closed
const ON_A_BOARD = 45_000; // milliseconds of the next game, during which a board keeps them up

/**
 * Brings up results that this visitor has yet to close, even if the next game has begun.
 * @param {Sent.PageView | null} before
 * @param {Sent.PageView} table
 * @param {string | null} me
 */
export function followResults(before, { results, finish }, me) {
  if (results && results.number !== before?.results?.number) {
    const mine = before || results.finish.places.some((it) => it.name === me);
    const unread = mine && recall(CLOSED) !== String(results.number);
    if (finish || unread) showResults(results, me, Boolean(before && finish && !before.finish));
  }
  if (!results && before?.finish) hideResults(); // the host took the last roll back
  if (results && !finish && isBoard()) yielding ||= setTimeout(hideResults, ON_A_BOARD);
}

/**
 * @param {Sent.Results | null} results
 * @param {string | null} me
 * @param {boolean} live whether the race has just ended, so that the cards turn up one by one
 */
export function showResults(results, me, live = false) {
  if (!results) return;
  clearTimeout(due);
  clearTimeout(yielding);
  yielding = 0;
  dialog.onclose = () => remember(CLOSED, String(results.number));
  due = setTimeout(() => draw(results.finish, me, live), live ? hopTime() * 2 : 0);
}

function hideResults() {
  clearTimeout(due);
  if (dialog.open) dialogById("dialog").close();
  dialog.close();
}

/**
 * @param {string} text what is going on at the table behind the results
 * @param {string} label of the button that goes there
 */
export function setResultsFooter(text, label) {
  if (status.textContent !== text) fill(status, text);
  if (done.textContent !== label) fill(done, label);
}

/** @type {(finish: Sent.Finish, me: string | null, live: boolean) => void} */
function draw(finish, me, live) {
  shown.abort();
  shown = new AbortController();
  // The style sheet plays the reveal: each part waits for as many beats as it is given.
  const cards = finish.piles.flatMap((it) => it.cards);
  const pace = Math.min(1, 10 / cards.length);
  const after = { "--beat": cards.length * pace };
  const ceremony = html("section", { class: "panel ceremony", ...after }, podium(finish, me));
  const toTheStory = () =>
    dialog.querySelector(".afterword")?.scrollIntoView({ behavior: "smooth" });
  ceremony.append(button("quiet", "The story of the game ↓", toTheStory));
  const piles = finish.piles.map((it) => pile(it, (card) => cards.indexOf(card) * pace));
  const note = finish.note && html("p", { class: "note", ...after }, finish.note);
  const played = finish.places.some((it) => it.name === me);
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
      html(
        "div",
        { class: "afterword scrolls", ...after },
        story(me, shown.signal),
        played && costliest(shown.signal),
      ),
    ),
    html("footer", {}, status, deafAtFirst(done)),
  );
  dialogById("dialog").close();
  if (!dialog.open) dialog.showModal();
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
    (why) => fill(body, html("p", {}, why)),
  );
  return html(
    "section",
    { class: "panel costliest" },
    html("h2", {}, "Your costliest moves"),
    body,
  );
}
