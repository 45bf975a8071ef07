// The table as one seat, or an onlooker, sees it. Each message from the host redraws all of it.

import { follow, get, post, Refusal } from "./link.js";
import { byId, camel, card, coins, counted, die, drawn, fill } from "./pieces.js";
import { holdings, html, icon, ticket } from "./pieces.js";
import { finish, payout } from "./results.js";
import { drawTrack } from "./track.js";
import { offerMoves, showHint } from "./turn.js";

let table = null;

/** Ends when the host no longer knows this address. */
export async function sitDown() {
  byId("open-rules").onclick = showRules;
  await follow({ onTable: show, onLost: () => setConnected(false) });
  byId("dialog").close();
  byId("table").hidden = byId("cut-off").hidden = true;
}

function setConnected(connected) {
  byId("cut-off").hidden = connected;
  offerMoves(connected ? table : null, play);
}

async function play(move, number) {
  offerMoves(null);
  try {
    await post("/moves", { move, number });
  } catch (error) {
    const lost = "No answer came. If your move is not shown, play it again.";
    fill(byId("notice"), error instanceof Refusal ? `Not played: ${error.message}.` : lost);
    setConnected(byId("cut-off").hidden);
  }
}

const myTurn = (it) => it?.actions.length > 0;
const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

function show(next) {
  const before = table;
  table = next;
  setConnected(true);
  if (same(before, next)) return;
  byId("table").hidden = false;
  byId("table").classList.toggle("my-turn", myTurn(table));
  fill(byId("notice"));
  drawHeader();
  drawTrack(table);
  fill(byId("dice"), table.dice.map(die));
  const offer = (colour) => ticket({ colour, face: table.tickets_left[colour][0] });
  fill(byId("offers"), table.track.ranking.map(offer));
  fill(byId("players"), table.players.map(player));
  drawStory();
  drawMine();
  drawOdds(before);
  if (!same(before?.finish, table.finish)) drawFinish(before);
  const reading = byId("dialog").matches(".rules[open]");
  if (before && !same(before.payout, table.payout) && !reading) {
    byId("dialog").close();
    if (table.payout && !table.over && table.leg > before.leg) showPayout("after-the-hop");
  }
  if (before && myTurn(table) && !myTurn(before)) navigator.vibrate?.(80);
}

function drawHeader() {
  const mover = table.players[table.turn].name;
  let headline = myTurn(table) ? `Your turn, ${mover}` : `${mover} to move`;
  if (table.over) headline = "The race is over";
  fill(byId("leg"), `Leg ${table.leg}`);
  fill(byId("whose-turn"), headline);
  document.title = `${headline} · Camel Up`;
  const told = [table.story[0]?.text, table.over ? table.status : headline];
  fill(byId("spoken"), told.filter(Boolean).join(". "));
}

function player(it, seat) {
  const moves = seat === table.turn && !table.over;
  const played = (pile) => {
    const count = table.cards.filter(([owner, on]) => owner === seat && on === pile).length;
    const label = `${counted(count, "card")} on the ${pile} pile`;
    const mark = { class: "played", role: "img", "aria-label": label, title: label };
    return count > 0 && html("span", mark, pile === "winner" ? "win" : "lose", count > 1 && `×${count}`);
  };
  const ally = table.players[it.ally]?.name;
  const allied = html("span", { class: "unseen" }, "allied with ");
  return html(
    "li",
    { class: seat === table.seat && "me", "aria-current": moves },
    html("bdi", {}, it.name),
    coins(it.coins),
    html("span", { class: "row" }, holdings(it), played("winner"), played("loser")),
    ally && html("span", { class: "ally" }, icon("ally"), allied, html("bdi", {}, ally)),
  );
}

function drawStory() {
  const line = ({ text, piece }) =>
    html("li", {}, html("span", { "aria-hidden": true }, piece && drawn(piece)), html("p", {}, text));
  const part = (title, steps, kind) =>
    steps.length > 0 && [html("h2", {}, title), html("ol", { class: kind }, steps.map(line))];
  const mine = table.story.findIndex((it) => it.seat !== null && it.seat === table.seat);
  const news = mine < 0 ? table.story : table.story.slice(0, mine);
  const earlier = table.story.slice(news.length, 5);
  const leg = table.payout?.leg;
  fill(
    byId("story"),
    part(mine >= 0 ? "Since your last turn" : "Latest moves", news),
    part(news.length ? "Before that" : "Latest moves", earlier, news.length > 0 && "earlier"),
    table.story.length === 0 && html("p", { class: "nil" }, "The camels are at the start."),
    leg && html("button", { class: "quiet", onclick: () => showPayout() }, `What leg ${leg} paid`),
  );
}

function drawMine() {
  const me = table.players[table.seat];
  byId("dock").hidden = !me || table.over;
  if (!me) return;
  const part = (title, ...pieces) =>
    html("section", {}, html("h2", {}, title), html("div", { class: "row" }, pieces));
  const hint = html("button", { class: "quiet", onclick: showHint }, "Hint");
  const none = html("span", { class: "nil" }, "none in this leg");
  const down = table.cards.filter(([seat]) => seat === table.seat);
  fill(
    byId("mine"),
    part(
      "Your cards",
      table.hand.map((colour) => card({ colour })),
      down.map(([, pile, colour]) => html("span", { class: "down" }, card({ colour }), pile)),
    ),
    part("Your tickets", me.tickets.length + me.pyramid_tickets ? holdings(me) : none),
    table.hints && myTurn(table) && hint,
  );
}

async function drawOdds(before) {
  const panel = byId("odds");
  const { position } = table;
  panel.hidden = !table.hints || table.over;
  if (panel.hidden || (before?.hints && before.position === position && panel.ariaBusy === "false")) {
    return;
  }
  panel.ariaBusy = "true";
  const odds = await get("/odds").catch(() => null);
  if (odds?.position !== table.position) return;
  const cell = ({ share, text }) => html("td", { "--share": share }, text);
  const row = ({ colour, chances }) =>
    html("tr", {}, html("th", { scope: "row" }, camel(colour)), chances.map(cell));
  const headings = ["Odds", ...odds.columns].map((it) => html("th", { scope: "col" }, it));
  fill(panel, html("table", {}, html("tr", {}, headings), odds.racers.map(row)));
  panel.ariaBusy = "false";
}

function drawFinish(before) {
  const stage = byId("finish");
  stage.hidden = !table.finish;
  stage.className = before ? "live" : ""; // a reload goes straight to the result
  fill(stage, table.finish && finish(table));
  if (!table.finish) return scrollTo(0, 0);
  const ceremony = stage.querySelector(".ceremony");
  const bringIntoView = () => ceremony.scrollIntoView({ behavior: "smooth", block: "nearest" });
  ceremony.addEventListener("animationstart", bringIntoView, { once: true });
}

function showDialog(title, kind, ...body) {
  const dialog = byId("dialog");
  const done = html("button", { class: "primary", onclick: () => dialog.close() }, "Back to the race");
  const heading = html("h2", { id: "dialog-title" }, title);
  dialog.className = kind;
  fill(dialog, html("div", { tabindex: 0 }, heading, body), done);
  if (!dialog.open) dialog.showModal();
}

function showPayout(kind = "") {
  showDialog(`${table.payout.ranking[0]} wins leg ${table.payout.leg}`, kind, payout(table));
}

async function showRules() {
  const rules = await get("/rules").catch(() => null);
  if (!rules) return;
  const rule = ({ heading, text }) => html("p", {}, html("b", {}, `${heading}. `), text);
  const leave = () => confirm("Give up this seat?") && post("/leave");
  showDialog(
    "How to play",
    "rules",
    rules.chapters.map((it) => [html("h3", {}, it.title), it.rules.map(rule)]),
    table.seat !== null && [
      html("h3", {}, "Your seat"),
      html("p", {}, "To play at the keyboard or in another browser, leave your seat first."),
      html("button", { class: "quiet", onclick: leave }, "Leave this seat"),
    ],
  );
}
