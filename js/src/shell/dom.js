// Making elements, and changing only the DOM that differs.
import morphdom from "morphdom";

const ID_LISTS = new Set(["id", "for", "list", "aria-labelledby", "aria-describedby", "aria-controls"]);
const PAINTS = new Set(["fill", "stroke", "filter", "mask", "clip-path", "marker-start", "marker-end"]);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {Element} [parent]
 */
export function element(tag, attributes, parent) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  parent?.append(made);
  return made;
}

/**
 * Python's ids are the same in every view, so each view puts its own prefix on them.
 * @param {Element} tree
 * @param {string} prefix
 */
export function localise(tree, prefix) {
  for (const node of tree.querySelectorAll("*")) {
    for (const attribute of node.attributes) {
      const { name, value } = attribute;
      if (ID_LISTS.has(name)) attribute.value = value.replace(/\S+/g, `${prefix}-$&`);
      else if (name === "href" || (PAINTS.has(name) && value.startsWith("url("))) {
        attribute.value = value.replace(/^(url\()?#/, `$&${prefix}-`);
      }
    }
  }
}

/**
 * Makes a box hold some markup. What the user has typed or opened stays, unless Python changed it.
 * @param {Element} box
 * @param {string} markup
 * @param {string} prefix
 * @param {{busy?: boolean, typing?: import("./typing.js").Typing}} [input] `busy` if newer input may be on its way to Python
 */
export function patch(box, markup, prefix, { busy = false, typing } = {}) {
  const next = /** @type {Element} */ (box.cloneNode(false));
  next.innerHTML = markup;
  localise(next, prefix);
  typing?.dress(next, box);
  morphdom(box, next, {
    childrenOnly: true,
    onBeforeElUpdated(from, to) {
      if (from instanceof HTMLDetailsElement && to instanceof HTMLDetailsElement) {
        to.open = from.open;
      } else if (isField(from) && isField(to) && isSame(from, to)) {
        const sliding = busy && from.type === "range" && from.matches(":active");
        if (sliding) return false;
        const stays = from.defaultValue === to.defaultValue && from.type !== "range" && !typing?.isDraft(to);
        if (stays) to.value = from.value;
      }
      return true;
    },
  });
}

/** @type {(a: HTMLInputElement | HTMLTextAreaElement, b: HTMLInputElement | HTMLTextAreaElement) => boolean} */
const isSame = (a, b) => a.name === b.name && a.type === b.type && a.dataset.act === b.dataset.act;

/**
 * @param {Element} node
 * @returns {node is HTMLInputElement | HTMLTextAreaElement}
 */
function isField(node) {
  return node.matches("textarea, input:not([type=file], [type=checkbox], [type=radio])");
}

/**
 * Where a pointer is, in a picture's own coordinates.
 * @param {SVGGraphicsElement} picture
 * @param {{clientX: number, clientY: number}} event
 */
export function pointIn(picture, { clientX, clientY }) {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(picture.getScreenCTM()?.inverse());
  return { x, y };
}
