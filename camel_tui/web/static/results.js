// What a leg paid, and the finish: the reveal, the podium and the costliest moves.

import { get } from "./link.js";
import { camel, card, coins, fill, html, signed, ticket } from "./pieces.js";

const PLACES = ["1st", "2nd", "3rd", "4th", "5th", "6th", "7th", "8th"];

const amount = (number, tag = "td") =>
  html(tag, { class: number > 0 ? "gain" : number < 0 ? "loss" : "nil" }, number ? signed(number) : "·");

const name = (table, seat) => html("bdi", {}, table.players[seat].name);

export function payout(table) {
  const { ranking, players } = table.payout;
  const columns = { tickets: "Bets", pyramid: "Rolls" };
  if (players.some((it) => it.ally)) columns.ally = "Ally";
  const headings = ["Player", "Had", ...Object.values(columns), "Now"];
  const row = (it, seat) =>
    html(
      "tr",
      { class: seat === table.seat && "me" },
      html(
        "th",
        { scope: "row" },
        name(table, seat),
        html("span", { class: "row" }, it.held.map(([colour, face]) => ticket({ colour, face }))),
      ),
      html("td", { class: "nil" }, it.before),
      Object.keys(columns).map((column) => amount(it[column])),
      html("td", {}, coins(it.after)),
    );
  return [
    html("ol", { class: "order" }, ranking.map((it, n) => html("li", {}, camel(it), PLACES[n]))),
    html(
      "table",
      {},
      html("tr", {}, headings.map((it) => html("th", { scope: "col" }, it))),
      players.map(row),
    ),
  ];
}

/** The stylesheet plays it: each part waits for as many beats as it is given. */
export function finish(table) {
  const { piles, standings } = table.finish;
  const cards = piles.flatMap((it) => it.cards);
  const pace = Math.min(1, 10 / cards.length);
  const turned = (it) =>
    html(
      "li",
      { "--beat": cards.indexOf(it) * pace },
      html("span", { class: "turning" }, html("span", { class: "card back" }), card(it)),
      name(table, it.seat),
      amount(it.pays, "b"),
    );
  const pile = (it) =>
    html(
      "section",
      { class: "panel pile" },
      html("h2", {}, `The ${it.name} pile`, camel(it.camel)),
      it.cards.length ? html("ol", {}, it.cards.map(turned)) : html("p", {}, "Nobody played a card."),
    );
  const standing = ({ seat, place }, n) =>
    html(
      "li",
      { class: `place-${place} ${seat === table.seat ? "me" : ""}` },
      n === 0 && camel(piles[0].camel),
      name(table, seat),
      coins(table.players[seat].coins),
      html("span", { class: "step" }, PLACES[place - 1]),
    );
  const fleck = (_, n) =>
    html("i", { class: table.track.ranking[n % 5], "--x": Math.random(), "--lag": Math.random() });
  const after = { "--beat": cards.length * pace };
  return [
    html("div", { class: "piles" }, piles.map(pile)),
    html(
      "section",
      { class: "panel ceremony", ...after },
      html("div", { class: "confetti" }, Array.from({ length: 30 }, fleck)),
      html("h2", {}, table.status),
      html("ol", { class: "podium" }, standings.slice(0, 3).map(standing)),
      html("ol", { class: "rest" }, standings.slice(3).map((it) => standing(it))),
    ),
    table.seat !== null && costliest(after),
  ];
}

function costliest(attributes) {
  const body = html("div", {}, html("p", {}, "The expert is going through your game…"));
  const slip = (it) =>
    html(
      "li",
      {},
      html("h3", {}, it.played, html("span", { class: "loss" }, it.grade)),
      html("p", {}, `In leg ${it.leg}, it cost ${it.cost}.`),
      html("p", {}, html("b", {}, `Better: ${it.best}. `), it.why),
    );
  const again = html("button", { class: "quiet", onclick: load }, "That did not arrive. Try again");
  async function load() {
    const review = await get("/review").catch(() => null);
    if (!review) fill(body, again);
    else if (review.moves.length) fill(body, html("ol", {}, review.moves.map(slip)));
    else fill(body, html("p", {}, "The expert would have played just as you did."));
  }
  load();
  const heading = html("h2", {}, "Your costliest moves");
  return html("section", { class: "panel costliest", ...attributes }, heading, body);
}
