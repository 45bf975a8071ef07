// The line to the host. The page's own address is its secret, and every request goes below it.

export const HERE = location.pathname.replace(/\/$/, "");

// In milliseconds:
const PATIENCE = 5000; // for an answer
const SILENCE = 1500; // three of the pulses that the host sends down a stream
const RETRY = 400;
const POLL = 800;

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
    onTrouble("No answer yet. Trying again…");
    await pause(RETRY * Math.min(tries, 5), signal);
  }
}

/** @param {string} words */
export const sentence = (words) => `${words[0].toUpperCase()}${words.slice(1)}.`;

/**
 * Yields each table, and null whenever the line is lost. Throws once this address has lapsed.
 *
 * A browser allows six connections to one host, among all its tabs. So only the tab that was used
 * last holds a stream, and the others ask for the table every so often.
 * @returns {AsyncGenerator<Sent.Table | null>}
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
  for (;;) {
    line = new AbortController();
    try {
      if (streaming) yield* stream(line);
      else yield await get("view", { signal: line.signal });
      if (!streaming) await pause(POLL, line.signal);
    } catch (error) {
      if (isLapsed(error)) throw error;
      if (line.signal.reason === "afresh") continue;
      line.abort();
      yield null;
      await pause(RETRY);
    }
  }
}

/**
 * A sleeping phone loses its stream with no error. So this listens for the host's pulse, which an
 * EventSource would hide. Each stream begins with the whole table.
 * @param {AbortController} line
 * @returns {AsyncGenerator<Sent.Table>}
 */
async function* stream(line) {
  /** @type {<Value>(promise: Promise<Value>) => Promise<Value>} */
  const promptly = (promise) => {
    const timer = setTimeout(() => line.abort(), SILENCE);
    return promise.finally(() => clearTimeout(timer));
  };
  const { body } = await promptly(request(`${HERE}/events?pulse`, { signal: line.signal }));
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (;;) {
    const chunk = reader && (await promptly(reader.read()));
    if (!chunk || chunk.done) throw new Error("the stream has ended");
    const events = (unfinished + chunk.value).split("\n\n");
    unfinished = events.pop() ?? "";
    for (const it of events) if (it.startsWith("data:")) yield JSON.parse(it.slice("data:".length));
  }
}
