// The line to the host. The page's own address is its secret, and every request goes below it.

const HERE = location.pathname.replace(/\/$/, "");
const SILENCE = 1500; // milliseconds: three of the host's pulses
const RETRY = 300;

export class Refusal extends Error {
  constructor(status, reason) {
    super(reason);
    this.status = status;
  }
}

async function request(path, options) {
  const response = await fetch(HERE + path, options);
  if (!response.ok) throw new Refusal(response.status, (await response.json()).error);
  return response;
}

export const get = async (path) => (await request(path)).json();

/** Never sent a second time: if the answer is lost, the stream tells what happened. */
export async function post(path, body = {}) {
  const line = new AbortController();
  setTimeout(() => line.abort(), 5000);
  const headers = { "Content-Type": "application/json" };
  const options = { method: "POST", headers, body: JSON.stringify(body), signal: line.signal };
  return (await request(path, options)).json();
}

/**
 * Reports each table, and each loss of the line, until the host no longer knows this address.
 *
 * A sleeping phone loses its stream with no error. So this listens for a pulse, which an
 * EventSource would hide, and starts afresh on waking. Each stream begins with the whole table.
 */
export async function follow({ onTable, onLost }) {
  let line;
  const wake = () => document.hidden || line.abort();
  document.addEventListener("visibilitychange", wake);
  addEventListener("online", wake);
  for (;;) {
    line = new AbortController();
    try {
      for await (const table of events(line)) onTable(table);
    } catch (error) {
      if (error.status === 404) return;
    }
    line.abort();
    onLost();
    await new Promise((resolve) => setTimeout(resolve, RETRY));
  }
}

async function* events(line) {
  async function promptly(promise) {
    const timer = setTimeout(() => line.abort(), SILENCE);
    return promise.finally(() => clearTimeout(timer));
  }
  const response = await promptly(request("/events?pulse", { signal: line.signal }));
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let chunk; !(chunk = await promptly(reader.read())).done; ) {
    const whole = (unfinished + chunk.value).split("\n\n");
    unfinished = whole.pop();
    for (const it of whole) if (it.startsWith("data:")) yield JSON.parse(it.slice("data:".length));
  }
}
