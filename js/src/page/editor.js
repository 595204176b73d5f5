// A box for a few lines of Python: a clear text area, over the same text in colour.
import { element } from "../shell/dom.js";

const INDENT = "    ";
const TOKENS = new RegExp(
  [
    /(#.*)/,
    /("""[^]*?"""|"[^"\n]*"|'[^'\n]*')/,
    /(\b\d[\d_.]*|\b(?:True|False|None)\b)/,
    /\b(and|as|break|class|continue|def|elif|else|for|from|if|import|in|is|lambda|not|or|pass|return|while|with)\b/,
  ].map(({ source }) => source).join("|"),
);
const KINDS = ["", "comment", "text", "number", "keyword"];

/**
 * @param {string} text
 * @param {{typed: (text: string) => void, run: () => void}} cell
 */
export function makeEditor(text, { typed, run }) {
  const node = element("div", { class: "code" });
  const colours = element("pre", { "aria-hidden": "true" }, node);
  const plainly = { spellcheck: "false", autocapitalize: "off", autocorrect: "off", autocomplete: "off" };
  const field = element("textarea", { "aria-label": "Python code", rows: "1", ...plainly }, node);
  let isLeaving = false;

  /** @param {string} text */
  function set(text) {
    if (field.value !== text) field.value = text;
    const pieces = `${text}\n`.split(TOKENS).flatMap((piece, at) => {
      const kind = KINDS[at % KINDS.length];
      return piece ? [kind ? Object.assign(element("span", { class: kind }), { textContent: piece }) : piece] : [];
    });
    colours.replaceChildren();
    for (const piece of pieces) colours.append(piece);
  }

  field.oninput = () => {
    set(field.value);
    typed(field.value);
  };
  field.onkeydown = (event) => {
    const { key, shiftKey, ctrlKey, metaKey, isComposing } = event;
    const line = field.value.slice(0, field.selectionStart).split("\n").at(-1) ?? "";
    const mayIndent = !isLeaving && !shiftKey && field.selectionStart > line.length && !line.trim();
    isLeaving = key === "Escape"; // So that Tab can always leave.
    // Unlike a change of `value`, this command can be undone.
    const type = (/** @type {string} */ text) => document.execCommand("insertText", false, text) && event.preventDefault();
    if (key === "Enter" && (shiftKey || ctrlKey || metaKey)) {
      event.preventDefault();
      run();
    } else if (key === "Enter" && !isComposing) type(`\n${line.match(/^ */)?.[0]}${/^[^#]*:\s*$/.test(line) ? INDENT : ""}`);
    else if (key === "Tab" && mayIndent) type(INDENT);
    else if (key === "Backspace" && /^ +$/.test(line) && field.selectionStart === field.selectionEnd) {
      field.selectionStart -= line.length % INDENT.length || INDENT.length; // The key deletes this.
    }
  };
  set(text);
  return { node, set };
}
