// Draws nbgames' own widgets, which ask very little of a model: see `Model` in shell/mount.js.
import { element } from "../shell/dom.js";

/** Many widgets have the same code or style, and each text is loaded once. @type {Map<string, any>} */
const loaded = new Map();

/** @type {<T>(text: string, load: () => T) => T} */
const once = (text, load) => loaded.get(text) ?? loaded.set(text, load()).get(text);

/**
 * @typedef {ReturnType<typeof makeWidgets>} Widgets
 * @param {(content: object) => void} send
 */
export function makeWidgets(send) {
  /** @type {Map<string, {state: Record<string, any>, handlers: Record<string, Set<Function>>}>} */
  const models = new Map();

  /** @param {import("./kernel.js").Message} message */
  function hear({ header, content: { comm_id: id, data } }) {
    if (header.msg_type === "comm_open" && data?.state?._shell) models.set(id, { state: data.state, handlers: {} });
    if (header.msg_type === "comm_close") models.delete(id);
    const model = models.get(id);
    if (!model || header.msg_type !== "comm_msg") return;
    /** @type {(event: string, value?: unknown) => void} */
    const tell = (event, value) => [...(model.handlers[event] ?? [])].forEach((handler) => handler(value));
    if (data.method === "custom") tell("msg:custom", data.content);
    if (data.method !== "update") return;
    Object.assign(model.state, data.state);
    for (const name of Object.keys(data.state)) tell(`change:${name}`);
  }

  /**
   * Resolves to a function that draws the widget in an element, and returns how to close it.
   * @param {string} id
   * @returns {Promise<(el: HTMLElement) => () => void>}
   */
  async function load(id) {
    const { state, handlers } = models.get(id) ?? { state: {}, handlers: {} };
    once(state._css, () => element("style", {}, document.head).append(state._css) ?? true);
    const module = await once(state._esm, () => import(URL.createObjectURL(new Blob([state._esm], { type: "text/javascript" }))));
    /** @type {import("../shell/mount.js").Model} */
    const model = {
      get: (name) => state[name],
      on: (event, handler) => (handlers[event] ??= new Set()).add(handler),
      off: (event, handler) => handlers[event]?.delete(handler),
      send: (content) => send({ comm_id: id, data: { method: "custom", content } }),
    };
    return (el) => module.default.render({ model, el });
  }

  return { hear, load, has: (/** @type {string} */ id) => models.has(id) };
}
