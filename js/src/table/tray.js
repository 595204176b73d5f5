// The moves that have no place of their own on the board, as a row of buttons for each piece.
// When there are many, the rows are pages, one in sight at a time. Focusing a move turns to its page.
import { element } from "../shell/dom.js";

/** @typedef {import("./types.js").Move} Move */

const CROWD = 4;

/**
 * @param {HTMLElement} box
 * @param {import("./stage.js").Stage} stage
 */
export function makeTray(box, stage) {
  /** @type {Map<string | null, {row: HTMLElement, tab?: HTMLElement}>} */
  const pages = new Map();
  box.dataset.arrows = "";

  /** @param {string | null | undefined} piece */
  function turnTo(piece) {
    const page = pages.get(piece ?? "");
    if (!page?.tab) return;
    page.row.parentElement?.scrollTo(page.row.offsetLeft, 0);
    mark(page.row);
  }

  /** @param {Element} row */
  function mark(row) {
    for (const page of pages.values()) page.tab?.setAttribute("aria-pressed", String(page.row === row));
  }

  /**
   * @param {[Move, HTMLElement][]} buttons
   * @param {string} team the word with which the labels begin
   */
  function show(buttons, team) {
    pages.clear();
    box.replaceChildren();
    if (!buttons.length) return;
    const owned = buttons.filter(([{ piece }]) => piece);
    const isPaged = owned.length > CROWD && new Set(owned.map(([{ piece }]) => piece)).size > 1;
    const tabs = isPaged ? element("div", { class: "nbg-who" }, box) : null;
    const rows = element("div", { class: isPaged ? "nbg-pages" : "nbg-rows" }, box);
    rows.addEventListener("scroll", () => mark(rows.children[Math.round(rows.scrollLeft / rows.clientWidth)]));
    for (const [{ piece, label, short, target }, button] of buttons) {
      button.className = "nbg-button";
      button.title = label;
      const victim = target && stage.standingOn(target).find((name) => name !== piece);
      if (victim) stage.portrait(victim, button);
      element("span", {}, button).textContent = short || label;
      if (!piece) continue;
      if (!pages.has(piece)) {
        const who = label.split(": ")[0].replace(`${team} `, "");
        const row = element("div", { class: "nbg-row", role: "group", "aria-label": who }, rows);
        row.addEventListener("focusin", () => turnTo(piece));
        const attributes = { type: "button", tabindex: "0", "data-pick": piece, "aria-label": who, title: who };
        const name = tabs ? element("button", attributes, tabs) : element("b", {}, row);
        stage.portrait(piece, name);
        name.append(who.split(" ")[0]);
        pages.set(piece, { row, tab: tabs ? name : undefined });
      }
      pages.get(piece)?.row.append(button);
    }
    for (const [{ piece }, button] of buttons) if (!piece) (tabs ?? rows).append(button);
    if (tabs) mark(rows.children[0]);
  }

  return { show, turnTo };
}
