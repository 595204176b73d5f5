// Messages to Python and its replies. Says so when Python is slow to answer, or gone.
import { download, print } from "./output.js";

const PATIENCE_MS = 1500;
const WAITING =
  "Waiting for Python. Another cell may be running. If none is, or the kernel was restarted, run this cell again.";

/**
 * @typedef {ReturnType<typeof connect>} Link
 * @typedef {{ticket: string, ok: boolean, print?: string, download?: import("./output.js").Download}} Reply
 */

/**
 * @param {import("./mount.js").Model} model
 * @param {{id: string, stamp: object, waiting: HTMLElement, signal: AbortSignal}} view
 */
export function connect(model, { id, stamp, waiting, signal }) {
  /** @type {Map<string, (ok: boolean) => void>} */
  const pending = new Map();
  /** @type {[string, unknown] | null} */
  let held = null;
  let count = 0;
  let timer = 0;

  function watch() {
    clearTimeout(timer);
    if (pending.size) timer = setTimeout(() => (waiting.textContent = WAITING), PATIENCE_MS);
  }

  function release() {
    const message = held;
    held = null;
    if (message) send(...message);
  }

  /**
   * Resolves to whether Python carried the act out.
   * @param {string} act
   * @param {unknown} [value]
   * @returns {Promise<boolean>}
   */
  function send(act, value = null) {
    release();
    const ticket = `${id}-${++count}`;
    return new Promise((resolve) => {
      pending.set(ticket, resolve);
      if (pending.size === 1) watch();
      try {
        model.send({ act, value, ticket, ...stamp });
      } catch {
        waiting.textContent = WAITING;
      }
    });
  }

  /**
   * For a slider or a drag: while Python is working, only the newest value waits.
   * @param {string} act
   * @param {unknown} value
   */
  function sendLatest(act, value) {
    if (pending.size) held = [act, value];
    else send(act, value);
  }

  /** @param {Reply} reply */
  function receive(reply) {
    const resolve = pending.get(reply.ticket);
    if (!resolve) return;
    // Replies come in order, so any earlier message that is still unanswered was lost.
    for (const [ticket, earlier] of pending) {
      pending.delete(ticket);
      if (ticket === reply.ticket) break;
      earlier(false);
    }
    waiting.textContent = "";
    if (reply.download) download(reply.download);
    if (reply.print) print(reply.print);
    resolve(reply.ok);
    watch();
    release();
  }

  model.on("msg:custom", receive);
  // Nobody is waiting for its answer, so it is not pending.
  queueMicrotask(() => {
    try {
      model.send({ act: "hello", value: null, ticket: `${id}-0` });
    } catch {
      // There is no kernel, as the first click will say.
    }
  });
  signal.addEventListener("abort", () => {
    model.off("msg:custom", receive);
    clearTimeout(timer);
  });
  return { send, sendLatest, receive, isBusy: () => pending.size > 0 };
}
