// An invitation lists the seats, and a seat's own address goes straight to the table.

import { chooseSeat, showLapsed } from "./door.js";
import { isLapsed } from "./link.js";
import { sitDown } from "./table.js";

// Going back would bring up a page that the browser froze, with a table that is long gone.
addEventListener("pageshow", (event) => event.persisted && location.reload());

try {
  await chooseSeat();
  await sitDown();
} catch (error) {
  if (!isLapsed(error)) throw error;
  await showLapsed(error.message);
}
