// Typed text that Python has not yet accepted: a draft. It outlasts a redraw, a re-run and a reload.
import { focusedIn } from "./focus.js";

/**
 * @typedef {HTMLInputElement | HTMLTextAreaElement} Field
 * @typedef {{text: string, base: string, state: "typed" | "sent" | "refused"}} Draft
 *   `base` is what Python had in the field when the typing began.
 * @typedef {ReturnType<typeof makeTyping>} Typing
 */

export const TYPED =
  "textarea:not([readonly]), input:not([readonly], [type=file], [type=checkbox], [type=radio], [type=range], [type=hidden])";

/** @param {ParentNode} parent */
const fieldsIn = (parent) => [.../** @type {NodeListOf<Field>} */ (parent.querySelectorAll(TYPED))];

/** What names a field from one drawing to the next. @param {Field} field */
function keyOf(field) {
  const form = field.closest("form");
  const hidden = [...(form?.querySelectorAll("[type=hidden]") ?? [])].map((each) => each.getAttribute("value"));
  return [form?.dataset.act, ...hidden, field.dataset.act, field.name].join("|");
}

/**
 * Adds an empty row to a `data-grow` list, with the first number in its acts and labels one higher.
 * @param {HTMLElement} list
 */
function grow(list) {
  if (!list.lastElementChild || list.children.length >= Number(list.dataset.grow)) return false;
  const row = list.appendChild(/** @type {Element} */ (list.lastElementChild.cloneNode(true)));
  for (const field of fieldsIn(row)) {
    field.value = field.defaultValue = "";
    field.removeAttribute("aria-invalid");
    for (const name of ["data-act", "aria-label"]) {
      field.setAttribute(name, (field.getAttribute(name) ?? "").replace(/\d+/, (n) => String(Number(n) + 1)));
    }
  }
  return true;
}

/**
 * @param {HTMLElement} root
 * @param {import("./link.js").Link} link
 * @param {string | undefined} place names the widget in this tab's storage
 */
export function makeTyping(root, link, place) {
  /** @type {Map<string, Draft>} */
  const drafts = new Map();
  /** @type {Set<Promise<boolean>>} */
  const flying = new Set();
  const shelf = `nbgames-typing-${place}`;
  try {
    for (const [key, draft] of JSON.parse(sessionStorage.getItem(shelf) ?? "[]")) {
      drafts.set(key, { ...draft, state: draft.state === "refused" ? "refused" : "typed" });
    }
  } catch {
    // Some frames have no storage.
  }

  function store() {
    try {
      if (place && drafts.size) sessionStorage.setItem(shelf, JSON.stringify([...drafts]));
      else sessionStorage.removeItem(shelf);
    } catch {
      // The drafts then last as long as the page.
    }
  }

  /** @param {string} key */
  const find = (key) => fieldsIn(root).find((field) => keyOf(field) === key);

  /** Takes note of what a field now holds. @param {Field} field */
  function note(field) {
    const key = keyOf(field);
    /** @type {Draft} */
    const draft = { text: field.value, base: drafts.get(key)?.base ?? field.defaultValue, state: "typed" };
    drafts.set(key, draft);
    store();
    const list = /** @type {HTMLElement | null} */ (field.closest("[data-grow]"));
    if (list?.lastElementChild?.contains(field) && field.value) grow(list);
    return draft;
  }

  /**
   * Sends a message that carries these fields' text. What is typed meanwhile is a new draft.
   * @param {Field[]} fields
   * @param {HTMLElement} control
   * @param {unknown} value
   */
  function send(fields, control, value) {
    const clears = "clear" in control.dataset;
    const carried = fields.map((field) => ({ key: keyOf(field), draft: note(field) }));
    for (const { draft } of carried) draft.state = "sent";
    const answer = link.send(control.dataset.act ?? "", value, control).then((ok) => {
      for (const { key, draft } of carried) {
        const [field, newest] = [find(key), drafts.get(key)];
        if (newest === draft && !ok) draft.state = "refused";
        else if (newest === draft) {
          drafts.delete(key);
          if (field && (clears || field.defaultValue !== draft.base)) field.value = field.defaultValue;
        } else if (field && !ok && clears && fields.length === 1) {
          // The next entry was typed over this one, which is wanted after all.
          const gap = field instanceof HTMLTextAreaElement ? "\n" : " ";
          field.value = newest?.state === "typed" ? draft.text + gap + newest.text : draft.text;
          note(field);
        }
      }
      store();
      flying.delete(answer);
      return ok;
    });
    flying.add(answer);
  }

  /** Sends a field with an act of its own, if it has news. @param {Field} field */
  function commit(field) {
    if (field.dataset.act && drafts.get(keyOf(field))?.state === "typed") send([field], field, field.value);
  }

  /** Sends all that is typed and due, so that it reaches Python before whatever comes next. */
  function flush() {
    if (drafts.size) fieldsIn(root).forEach(commit);
  }

  /**
   * @param {HTMLFormElement} form
   * @param {HTMLElement | null} submitter
   */
  function submit(form, submitter) {
    const fields = fieldsIn(form);
    const clears = "clear" in form.dataset;
    if (clears && fields.length && fields.every((field) => drafts.get(keyOf(field))?.state === "sent")) return;
    flush();
    send(fields, form, Object.fromEntries(new FormData(form, submitter)));
    // Until it is accepted the text stays, and the next entry is typed over it.
    if (clears) fields.find((field) => field === focusedIn(root))?.select();
  }

  /**
   * Puts the drafts into a new drawing of a box. Python's own change to a field wins only over
   * text that nobody is typing or waiting on.
   * @param {Element} next
   * @param {Element} box
   */
  function dress(next, box) {
    const active = /** @type {Field | null} */ (focusedIn(root));
    const held = active?.matches(TYPED) ? keyOf(active) : null;
    if (!drafts.size && !held) return;
    for (const list of /** @type {NodeListOf<HTMLElement>} */ (next.querySelectorAll("[data-grow]"))) {
      const isInUse = () => fieldsIn(list.lastElementChild ?? list).some((field) => drafts.get(keyOf(field))?.text);
      const awaited = [...drafts.values()].some(({ state }) => state === "sent");
      const rows = awaited ? (box.querySelector("[data-grow]")?.children.length ?? 0) : 0;
      while ((list.children.length < rows || isInUse()) && grow(list));
    }
    const before = new Map(fieldsIn(box).map((field) => [keyOf(field), field.defaultValue]));
    for (const field of fieldsIn(next)) {
      const key = keyOf(field);
      const draft = drafts.get(key);
      if (!draft) continue;
      const inUse = draft.state === "sent" || (draft.state === "typed" && key === held);
      const changed = ![before.get(key) ?? field.defaultValue, draft.base, draft.text].includes(field.defaultValue);
      if (changed && !inUse) drafts.delete(key);
      else field.value = draft.text;
    }
    store();
  }

  /** Drops every draft, for the next person. */
  function forget() {
    drafts.clear();
    for (const field of fieldsIn(root)) field.value = field.defaultValue;
    store();
  }

  return {
    note,
    commit,
    flush,
    submit,
    dress,
    forget,
    /** @param {Field} field */
    isDraft: (field) => drafts.has(keyOf(field)),
    isAwaited: () => flying.size > 0,
    /** Resolves, when Python has answered all typing sent so far, to whether it accepted it all. */
    settled: async () => (await Promise.all(flying)).every(Boolean),
  };
}
