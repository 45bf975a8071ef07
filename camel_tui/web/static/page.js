// The way in. An invitation lists the seats, and a seat's own address goes straight to the table.

import { get, post, Refusal } from "./link.js";
import { byId, fill, html } from "./pieces.js";
import { sitDown } from "./table.js";
import { poster } from "./track.js";

const pause = () => new Promise((resolve) => setTimeout(resolve, 1000));

// The browser remembers its seats, so that scanning the code again leads back to them.
// It may also refuse to, and then the host frees the seat.
function remembered(key, value) {
  try {
    if (value) localStorage.setItem(key, value);
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

function showDoor(greeting, ...choices) {
  byId("door").hidden = false;
  fill(byId("poster"), poster());
  fill(byId("greeting"), greeting);
  fill(byId("names"), choices);
}

function seatButton({ name, free }) {
  const key = `${location.pathname} ${name}`;
  const mine = !free && remembered(key);
  async function onclick() {
    try {
      const url = mine || (await post("/seats", { name })).url;
      remembered(key, url);
      remembered(new URL(url).pathname, location.href);
      location.assign(url);
    } catch (error) {
      if (error instanceof Refusal) fill(byId("greeting"), `${error.message}.`);
    }
  }
  const note = !free && html("small", {}, mine ? "your seat" : "taken");
  return html("button", { disabled: !free && !mine, onclick }, html("bdi", {}, name), note);
}

/** Ends when there is no seat to choose: this address is a seat's, or the visitor only watches. */
async function chooseSeat() {
  let shown = "";
  let watching = false;
  let watch;
  const asked = new Promise((resolve) => (watch = resolve)).then(() => (watching = true));
  while (!watching) {
    try {
      const invited = shown || (await get("/view")).seat === null;
      const { seats } = invited ? await get("/seats") : { seats: [] };
      byId("cut-off").hidden = true;
      if (seats.length === 0 || watching) break;
      if (shown !== (shown = JSON.stringify(seats))) {
        const onlooker = html("button", { class: "quiet", onclick: watch }, "Just watch");
        showDoor("Who are you?", seats.map(seatButton), onlooker);
      }
    } catch (error) {
      if (error.status === 404) break;
      byId("cut-off").hidden = false;
    }
    await Promise.race([asked, pause()]);
  }
  byId("door").hidden = true;
}

await chooseSeat();
await sitDown();

const invitation = remembered(location.pathname);
document.title = "Camel Up";
showDoor(
  "This address no longer leads to a seat. Scan the code on the host's screen to join again.",
  invitation && html("a", { class: "primary", href: invitation }, "Choose a seat"),
);
