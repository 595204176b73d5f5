// Messages to Python and its replies. Says so when Python is slow to answer, or gone.
import { restoreHearing } from "./hearing.js";
import { download, print } from "./output.js";

const PATIENCE_MS = 1500;
const WAITING = document.documentElement.dataset.python // A lesson's own page has no kernel.
  ? "Waiting for Python, which is busy with something else."
  : "Waiting for Python. Another cell may be running. If none is, or the kernel was restarted, run this cell again, after those above it.";
const NO_PRINTING = "This window cannot print, so the page is saved as printout.html. Open it in a browser, and print it there.";

/**
 * @typedef {ReturnType<typeof connect>} Link
 * @typedef {{ticket: string, ok: boolean, print?: string, download?: import("./output.js").Download}} Reply
 */

/**
 * @param {import("./mount.js").Model} model
 * @param {{id: string, stamp: object, notices: import("./notices.js").Notices, signal: AbortSignal}} view
 */
export function connect(model, { id, stamp, notices, signal }) {
  /** @type {Map<string, {act: string, resolve: (ok: boolean) => void}>} */
  const pending = new Map();
  /** @type {[string, unknown] | null} */
  let held = null;
  let count = 0;
  let timer = 0;

  function watch() {
    clearTimeout(timer);
    if (pending.size) timer = setTimeout(() => notices.wait(WAITING), PATIENCE_MS);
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
   * @param {Element} [control] what was used, beside which an error will show
   * @returns {Promise<boolean>}
   */
  function send(act, value = null, control) {
    if (control) notices.remember(act, control);
    release();
    const ticket = `${id}-${++count}`;
    return new Promise((resolve) => {
      pending.set(ticket, { act, resolve });
      if (pending.size === 1) watch();
      try {
        model.send({ act, value, ticket, ...stamp });
      } catch {
        notices.wait(WAITING);
      }
    });
  }

  /**
   * For a slider or a drag: while Python is working, only the newest value waits.
   * @param {string} act
   * @param {unknown} value
   */
  function sendLatest(act, value) {
    if (held && held[0] !== act) release();
    if (pending.size) held = [act, value];
    else send(act, value);
  }

  /** @param {Reply} reply */
  function receive(reply) {
    const asked = pending.get(reply.ticket);
    if (!asked) return;
    // Replies come in order, so any earlier message that is still unanswered was lost.
    for (const [ticket, earlier] of pending) {
      pending.delete(ticket);
      if (ticket === reply.ticket) break;
      earlier.resolve(false);
    }
    notices.wait("");
    if (reply.download) download(reply.download);
    if (reply.print) printOrSave(reply.print, asked.act);
    asked.resolve(reply.ok);
    watch();
    release();
  }

  /** @type {(html: string, act: string) => Promise<void>} */
  async function printOrSave(html, act) {
    if (await print(html)) return;
    download({ name: "printout.html", text: html, mime: "text/html" });
    notices.say(NO_PRINTING, notices.controlFor(act), "news");
  }

  /** Nobody waits for the answer to this, so it is not pending. */
  async function greet() {
    const missed = await restoreHearing(model);
    model.send({ act: "hello", value: null, ticket: `${id}-0`, missed });
  }

  model.on("msg:custom", receive);
  greet().catch(() => {}); // There is no kernel, as the first click will say.
  signal.addEventListener("abort", () => {
    model.off("msg:custom", receive);
    clearTimeout(timer);
    try {
      model.send({ act: "goodbye", value: null, ticket: `${id}-0` });
    } catch {
      // The kernel went first.
    }
  });
  return { send, sendLatest, receive, isBusy: () => pending.size > 0 };
}
