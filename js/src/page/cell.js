// One cell of code on the page: its editor, its buttons, a line on how it stands, and its outputs.
import { element } from "../shell/dom.js";
import { makeEditor } from "./editor.js";
import { makeOutputs } from "./outputs.js";

/**
 * @typedef {{at: number, id: string, original: string | null, editable: boolean, folded: boolean, canWait: boolean, needs: number[]}} Facts
 * @typedef {"new" | "waiting" | "running" | "paused" | "done" | "failed" | "stopped" | "blocked"} State
 * @typedef {ReturnType<typeof makeCell>} Cell
 */

/** @type {Partial<Record<State, string>>} */
const WORDS = {
  waiting: "Waiting for Python…",
  paused: "Put off, so that you can play. It starts again in a moment.",
  stopped: "Stopped.",
  failed: "That did not work.",
  blocked: "This needs a cell above, which did not finish.",
};
const FOLDED = "Think first, and then see what Python finds.";
const CHANGED = "Press Run to try your code.";
const EARLIER = "This was changed earlier, in this browser.";
const NOT_KEPT = "This browser cannot keep your code. Copy it before you leave.";

/**
 * @param {Facts} facts
 * @param {import("./edits.js").Edit} edit
 * @param {{run: () => void, stop: () => void, foreign: () => Node}} page
 */
export function makeCell(facts, edit, { run, stop, foreign }) {
  const node = /** @type {HTMLElement} */ (document.getElementById(`cell-${facts.at}`));
  const box = /** @type {HTMLElement} */ (node.querySelector(".outputs"));
  const original = facts.original ?? "";
  const bar = element("div", { class: "bar" });
  const button = element("button", { class: "run" }, bar);
  const note = element("span", { class: "note" }, bar);
  const undo = element("button", { class: "undo" }, bar);
  let isKept = true;

  const cell = {
    ...facts,
    node,
    edit,
    outputs: makeOutputs(box, { foreign }),
    state: /** @type {State} */ ("new"),
    /** Its code when the pupil last pressed its Run. */
    asked: /** @type {string | null} */ (null),
    /** Shows what it gave when it ran while folded. */
    unfold: /** @type {(() => void) | null} */ (null),
    /** The code whose output it shows. */
    shown: /** @type {string | null} */ (null),
    /** Whether it has defined its names in this Python. */
    hasRun: false,
    /** The code that last ran to its end. */
    lastCode: facts.original,
    /** What it would show is not for the pupil, or not yet. */
    isQuiet: () => cell.asked === null && (facts.folded || !edit.ran),
    /** @type {(state: State, seconds?: number) => void} */
    be(state, seconds = 0) {
      cell.state = node.dataset.state = state;
      const isAsked = cell.asked !== null;
      const isBusy = state === "running" && seconds >= (isAsked ? 1 : 4);
      const isUntried = !edit.ran && edit.text !== cell.shown;
      const hint = !isKept ? NOT_KEPT : isUntried ? CHANGED : isAsked ? "" : edit.text !== original ? EARLIER : facts.folded ? FOLDED : "";
      const news = state === "running" ? isBusy && `Working… ${Math.floor(seconds)} s` : (isAsked || state !== "waiting") && WORDS[state];
      const words = news || hint;
      if (note.textContent !== words) note.textContent = words;
      const action = isBusy ? "Stop" : "Run";
      if (button.textContent !== action) button.textContent = action;
      button.classList.toggle("stop", isBusy);
      node.classList.toggle("speaks", Boolean(words) || state === "failed");
      node.classList.toggle("folded", facts.folded && !isAsked);
      if (state !== "running") box.classList.toggle("outdated", cell.shown !== null && cell.shown !== edit.text);
      undo.textContent = edit.text === original ? "Bring back my code" : "Put back the original";
      undo.hidden = edit.text === original && !edit.aside;
    },
    /** @type {(text: string, ran: boolean) => void} */
    keep(text, ran) {
      isKept = edit.keep(text, ran || text === original);
      cell.be(cell.state);
    },
  };

  const editor = makeEditor(edit.text, { typed: (text) => cell.keep(text, false), run });
  button.onclick = () => {
    if (button.matches(".stop")) return stop();
    // A folded cell's button is about to go, and the keyboard must not lose its place.
    if (!editor.node.offsetHeight) Object.assign(box, { tabIndex: -1 }).focus({ preventScroll: true });
    run();
  };
  undo.onclick = () => {
    const text = edit.text === original ? edit.aside : original;
    edit.aside = text === original ? edit.text : "";
    editor.set(text);
    cell.keep(text, false);
    if (text === original && !cell.isQuiet()) run();
  };
  node.querySelector("pre.code")?.remove();
  node.classList.toggle("editable", facts.editable || edit.text !== original);
  box.before(editor.node, bar);
  cell.be("new");
  return cell;
}
