// An invitation lists the seats, and a seat's own address goes straight to the table.

import { byId } from "./dom.js";
import { isAtTheDoor, offerSeats, showDoor, showLapsed } from "./door.js";
import { follow, isLapsed } from "./link.js";
import { showTable } from "./table.js";

// Going back would bring up a page that the browser froze, with a table that is long gone.
addEventListener("pageshow", (event) => event.persisted && location.reload());

/** @type {Sent.PageView | null} */
let table = null;
/** @type {import("./link.js").Outage | null} */
let outage = null;

async function show() {
  if (table && !isAtTheDoor(table)) showTable(table, outage);
  else if (outage) showDoor(outage.why);
  else if (table) await offerSeats(table.people);
}

addEventListener("hashchange", show); // between choosing a seat and only watching

try {
  for await (const message of follow()) {
    if ("outage" in message) outage = message;
    else [table, outage] = [message, null];
    await show();
    byId("loading").hidden = true;
  }
} catch (error) {
  if (!isLapsed(error)) throw error;
  table = outage = null;
  byId("loading").hidden = true;
  await showLapsed(error.message);
}
