// What a cell shows. The earlier outputs stay until the first new one can take their place.
import { element } from "../shell/dom.js";
import { plain, showError } from "./errors.js";

const WIDGET_VIEW = "application/vnd.jupyter.widget-view+json";
const ONLY_JUPYTER_DRAWS = /^(application\/|text\/(latex|markdown))/;
const MOST_LETTERS = 20_000;
const MOST_OUTPUTS = 200;

/** Where each output that Python may update stands. @type {Map<string, HTMLElement>} */
const displays = new Map();

/**
 * @param {HTMLElement} box
 * @param {{foreign: () => Node}} page `foreign` is for what only Jupyter can draw
 */
export function makeOutputs(box, { foreign }) {
  /** @type {Map<Element, () => void>} */
  const views = new Map();
  let [isOutdated, frame] = [false, 0];
  /** @type {{node: HTMLElement, name: string, text: string} | null} */
  let stream = null;
  /** Outputs are added in order, although a widget's code takes a moment to load. */
  let turn = Promise.resolve();

  /** @param {Element} node */
  function remove(node) {
    views.get(node)?.();
    views.delete(node);
    node.remove();
  }

  function clear() {
    [...box.children].forEach(remove);
    box.classList.remove("still", "asleep", "outdated");
    [isOutdated, stream] = [false, null];
  }

  /** @param {HTMLElement} node */
  function add(node) {
    if (isOutdated) clear();
    if (box.children.length >= MOST_OUTPUTS) remove(box.children[0]);
    stream = null;
    return box.appendChild(node);
  }

  /** @param {{name: string, text: string}} content */
  function write({ name, text }) {
    if (isOutdated || stream?.name !== name) {
      const node = add(element("pre", { class: `output ${name}` }));
      [stream, frame] = [{ node, name, text: "" }, 0];
    }
    const to = stream;
    to.text += text;
    if (to.text.length > 2 * MOST_LETTERS) to.text = `(The first lines are left out.)\n…${to.text.slice(-MOST_LETTERS)}`;
    frame ||= setTimeout(() => {
      frame = 0;
      to.node.textContent = plain(to.text).replace(/^.*\r(?!\n)/gm, "");
    }, 30);
  }

  /** @type {(node: HTMLElement, data: Record<string, any>) => void} */
  function draw(node, data) {
    const markup = data["text/html"] ?? data["image/svg+xml"];
    const photo = ["image/png", "image/jpeg", "image/gif"].find((kind) => data[kind]);
    const isForeign = markup ? /<script/i.test(markup) : !photo && Object.keys(data).some((kind) => ONLY_JUPYTER_DRAWS.test(kind));
    node.replaceChildren();
    if (markup && !isForeign) node.innerHTML = markup;
    else if (photo) element("img", { src: `data:${photo};base64,${data[photo]}`, alt: data["text/plain"] ?? "" }, node);
    else if (data["text/plain"]) element("pre", {}, node).append(plain(data["text/plain"]).slice(0, MOST_LETTERS * 5));
    if (isForeign || data[WIDGET_VIEW]) node.append(foreign());
  }

  /** @type {(message: import("./kernel.js").Message, widgets: import("./widgets.js").Widgets, code: string) => Promise<unknown>} */
  async function show({ header: { msg_type: type }, content }, widgets, code) {
    if (type === "stream") return write(content);
    if (type === "error") return add(showError(content, code));
    if (type === "clear_output") return content.wait ? (isOutdated = true) : clear();
    const name = content.transient?.display_id;
    const known = type === "update_display_data" && displays.get(name);
    if (known) return draw(known, content.data);
    if (type !== "display_data" && type !== "execute_result") return;
    const id = content.data[WIDGET_VIEW]?.model_id;
    const render = widgets.has(id) && (await widgets.load(id));
    const node = add(element("div", { class: "output" }));
    if (name) displays.set(name, node);
    if (render) views.set(node, render(node));
    else draw(node, content.data);
  }

  /** @param {() => unknown} step */
  const inTurn = (step) => (turn = turn.then(step).then(() => {}, reportError));
  return {
    begin: () => inTurn(() => (isOutdated = true)),
    show: (/** @type {Parameters<typeof show>} */ ...what) => inTurn(() => show(...what)),
    /** With `wasCutShort`, a still picture that nothing has replaced stays. */
    end: (wasCutShort = false) => inTurn(() => (isOutdated && !(wasCutShort && box.matches(".still")) ? clear() : (isOutdated = false))),
    clear: () => inTurn(clear),
    /** Python has gone, so its widgets are only pictures. */
    freeze: () => box.classList.add("still", "asleep"),
  };
}
