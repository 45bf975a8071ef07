// The line to the host. The page's own address is its secret, and every request goes below it.

export const HERE = location.pathname.replace(/\/$/, "");

// In milliseconds:
const PATIENCE = 5000; // for an answer
const SILENCE = 1500; // three of the pulses that the host sends down a stream
const RETRY = 400;
const LONG_OUTAGE = 15_000;
const POLL = 800;

/** @typedef {{ outage: "lost" | "closed", why: string }} Outage */

/** The host answered, and said no. Any other error means that no answer came. */
export class Refusal extends Error {
  /**
   * @param {number} status
   * @param {{ error: string }} answer
   */
  constructor(status, answer) {
    super(answer.error);
    this.status = status;
  }
}

/** @type {string | null} what the host said on closing the game, until it is open again */
let closed = null;

/**
 * Whether the host said that it does not know this address.
 * @param {unknown} error
 * @returns {error is Refusal}
 */
export const isLapsed = (error) => error instanceof Refusal && error.status === 404;

/**
 * @param {number} milliseconds
 * @param {AbortSignal} [signal] ends it early
 */
export const pause = (milliseconds, signal) =>
  new Promise((resolve) => {
    setTimeout(resolve, milliseconds);
    signal?.addEventListener("abort", resolve);
  });

/**
 * @param {string} url
 * @param {RequestInit} options
 */
async function request(url, options) {
  const response = await fetch(url, options);
  if (!response.ok) throw new Refusal(response.status, await response.json());
  return response;
}

/**
 * @param {string} url
 * @param {RequestInit} options
 */
async function ask(url, options) {
  const line = new AbortController();
  setTimeout(() => line.abort(), PATIENCE);
  options.signal?.addEventListener("abort", () => line.abort());
  return (await request(url, { ...options, signal: line.signal })).json();
}

/**
 * @template {keyof Sent.Gets} Path
 * @param {Path} path
 * @param {{ signal?: AbortSignal, below?: string }} options
 * @returns {Promise<Sent.Gets[Path]>}
 */
export const get = (path, { signal, below = HERE } = {}) => ask(`${below}/${path}`, { signal });

/**
 * @template {keyof Sent.Posts} Path
 * @param {Path} path
 * @param {object} body
 * @returns {Promise<Sent.Posts[Path]>}
 */
export const post = (path, body = {}) =>
  ask(`${HERE}/${path}`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  });

/**
 * Asks again and again, until the host answers or `signal` says that nobody wants it any more.
 * Each time that it fails, `onTrouble` gets a sentence that says why.
 * @template {keyof Sent.Gets} Path
 * @param {Path} path
 * @param {AbortSignal} signal
 * @param {(answer: Sent.Gets[Path]) => unknown} onAnswer
 * @param {(why: string) => unknown} onTrouble
 */
export async function keepAsking(path, signal, onAnswer, onTrouble) {
  for (let tries = 1; !signal.aborted; tries++) {
    const reply = await get(path, { signal }).then(
      (answer) => ({ answer }),
      (/** @type {unknown} */ error) => ({ error }),
    );
    if (signal.aborted) return;
    if ("answer" in reply) return onAnswer(reply.answer);
    if (reply.error instanceof Refusal && reply.error.status !== 429) {
      return onTrouble(sentence(reply.error.message));
    }
    const slow = reply.error instanceof DOMException && reply.error.name === "AbortError";
    const why = slow ? "This is taking a while…" : "No answer yet. Trying again…";
    onTrouble(closed ? "It cannot come while the game is closed." : why);
    await pause(RETRY * Math.min(tries, 5), signal);
  }
}

/** @param {string} words */
export const sentence = (words) => `${words[0].toUpperCase()}${words.slice(1)}.`;

/**
 * Yields each table, or else why there is none. Throws once this address has lapsed.
 *
 * A browser allows six connections to one host, among all its tabs. So only the tab that was used
 * last holds a stream, and the others ask for the table every so often.
 * @returns {AsyncGenerator<Sent.PageView | Outage>}
 */
export async function* follow() {
  const tabs = new BroadcastChannel("stream");
  let line = new AbortController();
  let streaming = false;
  /** @param {boolean} wanted */
  function startAfresh(wanted) {
    streaming = wanted;
    if (wanted) tabs.postMessage("mine");
    line.abort("afresh");
  }
  tabs.onmessage = () => streaming && startAfresh(false);
  document.addEventListener("visibilitychange", () => startAfresh(!document.hidden));
  addEventListener("online", () => startAfresh(streaming));
  addEventListener("pointerdown", () => streaming || startAfresh(true));
  startAfresh(!document.hidden);
  let lostAt = 0;
  for (;;) {
    line = new AbortController();
    try {
      for await (const table of streaming ? stream(line) : poll(line.signal)) {
        closed = null;
        lostAt = 0;
        yield table;
      }
    } catch (error) {
      if (isLapsed(error)) throw error;
      if (streaming && error instanceof Refusal) startAfresh(false); // the host has none to spare
    }
    if (line.signal.reason === "afresh") continue;
    line.abort();
    lostAt ||= Date.now();
    const long = Date.now() - lostAt > LONG_OUTAGE;
    const lost = long
      ? "Still cut off. Check this phone's Wi-Fi, and ask whether the host has closed the game."
      : "Cut off from the table, so anything here may be out of date. Trying again…";
    yield closed ? { outage: "closed", why: closed } : { outage: "lost", why: lost };
    await pause(long ? 3 * RETRY : RETRY);
  }
}

/** @param {AbortSignal} signal */
async function* poll(signal) {
  while (!signal.aborted) {
    yield await get("table", { signal });
    await pause(POLL, signal);
  }
}

/**
 * A sleeping phone loses its stream with no error. So this listens for the host's pulse, which an
 * EventSource would hide. Each stream begins with the whole table.
 * @param {AbortController} line
 * @returns {AsyncGenerator<Sent.PageView>}
 */
async function* stream(line) {
  /** @type {<Value>(promise: Promise<Value>) => Promise<Value>} */
  const promptly = (promise) => {
    const timer = setTimeout(() => line.abort(), SILENCE);
    return promise.finally(() => clearTimeout(timer));
  };
  const { body } = await promptly(request(`${HERE}/events?page`, { signal: line.signal }));
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (;;) {
    const chunk = reader && (await promptly(reader.read()));
    if (!chunk || chunk.done) return;
    const events = (unfinished + chunk.value).split("\n\n");
    unfinished = events.pop() ?? "";
    for (const event of events.filter((it) => it.startsWith("data:"))) {
      /** @type {Sent.PageView | Sent.Goodbye} */
      const message = JSON.parse(event.slice("data:".length));
      if (!("goodbye" in message)) yield message;
      else if (message.for_good) throw new Refusal(404, { error: message.goodbye });
      else closed = `${sentence(message.goodbye)} If they open it again, this page carries on.`;
    }
  }
}
