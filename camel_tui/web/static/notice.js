// The one line in which the page says what has gone wrong, or what the host has done.

import { byId, deafAtFirst, fill, html } from "./dom.js";

/** Only one shows at a time. The first of these matters most. */
const TOPICS = /** @type {const} */ (["lost", "closed", "move", "host", "unsaved"]);

/** @type {Map<typeof TOPICS[number], { text: string, onRead?: () => unknown }>} */
const notices = new Map();

/**
 * With no text, it takes back what was said on that topic.
 * @param {typeof TOPICS[number]} topic
 * @param {string | null} text
 * @param {() => unknown} [onRead] if this is given, the notice has a button that closes it
 */
export function tell(topic, text, onRead) {
  if ((notices.get(topic)?.text ?? null) === text) return;
  if (text) notices.set(topic, { text, onRead });
  else notices.delete(topic);
  draw();
}

function draw() {
  const topic = TOPICS.find((it) => notices.has(it));
  const notice = topic && notices.get(topic);
  byId("notice").className = topic ?? "";
  if (!notice) return fill(byId("notice"));
  function onclick() {
    notice?.onRead?.();
    if (topic) tell(topic, null);
  }
  const done = notice.onRead && deafAtFirst(html("button", { onclick }, "OK"));
  return fill(byId("notice"), html("p", {}, notice.text), done);
}
