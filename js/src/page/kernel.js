// Requests to Python, in Jupyter's messages. One is in flight at a time, and widgets' go first.
//
// The host gives a module whose `start({hear, progress, path})` resolves to a Port. It calls `hear`
// with each message of the kernel's, and `progress(share or null, words)` while it fetches.

/**
 * @typedef {{header: any, parent_header: any, content: any, metadata?: any}} Message
 * @typedef {{send: (message: object) => void, end: () => void, interrupt?: () => void}} Port
 * @typedef {object} Request
 * @property {string} type
 * @property {object} content
 * @property {{cellId?: string}} [metadata]
 * @property {(message: Message) => void} [hear] is given what Python says in answer
 * @typedef {Request & {id: string, since: number, done: () => void}} Sent
 * @typedef {Awaited<ReturnType<typeof startKernel>>} Kernel
 */

/** Python ignores a stop while it imports or compiles, so it is asked again this often. */
const ASK_AGAIN_MS = 400;

/**
 * @param {{python: string, name: string}} settings
 * @param {{hear: (message: Message) => void, progress: (share: number | null, words: string) => void, lost: () => void}} page
 */
export async function startKernel({ python, name }, { hear, progress, lost }) {
  const session = Math.random().toString(36).slice(2);
  /** @type {Sent[]} */
  const waiting = [];
  /** @type {Sent | undefined} */
  let running;
  let [count, asking, flag, isEnded] = [0, 0, "", false];

  /** @param {Message} message */
  function receive(message) {
    if (isEnded) return;
    const state = message.header.msg_type === "status" && message.content.execution_state;
    if (state === "dead" || state === "restarting") return lost();
    hear(message);
    if (!running || message.parent_header?.msg_id !== running.id) return;
    running.hear?.(message);
    if (state !== "idle") return;
    running.done();
    running = undefined;
    if (asking) listen();
    next();
  }

  function next() {
    if (running || isEnded || !(running = waiting.shift())) return;
    const { id, type, content, metadata = {} } = running;
    running.since = performance.now();
    const header = { msg_id: id, msg_type: type, session, username: "", version: "5.3", date: new Date().toISOString() };
    port.send({ channel: "shell", header, parent_header: {}, metadata, content, buffers: [] });
  }

  /** Resolves when Python has dealt with it. @param {Request} request @returns {Promise<void>} */
  function ask(request, { first = false } = {}) {
    return new Promise((done) => {
      waiting[first ? "unshift" : "push"]({ ...request, id: `${session}-${++count}`, since: performance.now(), done });
      next();
    });
  }

  /** @type {(cellId: string, code: string | null, hear: Request["hear"], silent?: boolean) => Promise<void>} */
  const run = (cellId, code, hear, silent = false) => {
    const content = { code, silent, store_history: !silent, user_expressions: {}, allow_stdin: false, stop_on_error: false };
    return ask({ type: "execute_request", content, metadata: { cellId }, hear }, { first: silent });
  };

  /** See nbgames/_stopping.py. */
  function listen() {
    clearInterval(asking);
    asking = 0;
    flag = port.interrupt ? "" : URL.createObjectURL(new Blob(["go on"]));
    const code = `__import__('importlib').import_module('nbgames._stopping').listen('${flag}')`;
    run("listen", code, ({ content }) => /KeyboardInterrupt/.test(content.ename) && listen(), true);
  }

  /** Asks whatever is running to stop, until it does. */
  function interrupt() {
    if (!running || asking) return;
    const tell = () => (port.interrupt ? port.interrupt() : URL.revokeObjectURL(flag));
    asking = setInterval(tell, ASK_AGAIN_MS);
    tell();
  }

  function end() {
    isEnded = true;
    clearInterval(asking);
    port.end();
  }

  const { start } = await import(new URL(python, location.href).href);
  /** @type {Port} */
  const port = await start({ hear: receive, progress, path: name });
  listen();
  return {
    ask,
    run,
    interrupt,
    end,
    running: () => running,
    /** When the oldest message from a widget began to wait, if any does. */
    widgetWaitingSince: () => waiting.find(({ type }) => type === "comm_msg")?.since,
  };
}
