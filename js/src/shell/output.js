// What leaves the page: a file, a printout, copied text.
import { element } from "./dom.js";

/** @typedef {{name: string, text: BlobPart, mime: string}} Download */

const PRINT_PATIENCE_MS = 1000;

/** @param {Download} file */
export function download({ name, text, mime }) {
  const href = URL.createObjectURL(new Blob([text], { type: mime }));
  // VS Code saves the file itself, and sees only a link that is in the page.
  const link = element("a", { href, download: name, hidden: "" }, document.body);
  link.click();
  link.remove();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Prints a page of its own, without the notebook around it. Resolves to whether printing began.
 * @param {string} html
 * @returns {Promise<boolean>}
 */
export function print(html) {
  document.querySelector(".nbg-printout")?.remove();
  const frame = element("iframe", {
    class: "nbg-printout",
    title: "Printout",
    sandbox: "allow-modals allow-same-origin",
    style: "position:fixed;width:0;height:0;border:0;visibility:hidden",
    srcdoc: html,
  });
  return new Promise((resolve) => {
    function begin() {
      try {
        frame.contentWindow?.addEventListener("beforeprint", () => resolve(true));
        frame.contentWindow?.print();
        // A frame that may not print is ignored without a word.
        setTimeout(resolve, PRINT_PATIENCE_MS, false);
      } catch {
        resolve(false);
      }
    }
    frame.addEventListener("load", begin, { once: true });
    document.body.append(frame);
  });
}

/**
 * Copies a field's text, once it is ready. Resolves to whether that was allowed.
 * @param {Promise<HTMLInputElement>} ready
 */
export async function copy(ready) {
  const text = ready.then((field) => (field.select(), new Blob([field.value], { type: "text/plain" })));
  text.catch(() => {});
  try {
    // Safari allows it only during the click, but will wait for the text.
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": text })]);
    return true;
  } catch {
    // A school's plain-HTTP server has no clipboard API.
    const field = await ready;
    field.focus({ preventScroll: true });
    field.select();
    return document.execCommand("copy");
  }
}
