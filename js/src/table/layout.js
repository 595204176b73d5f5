// Puts the parts of a game into the boxes that the style sheet lays out.
import { element } from "../shell/dom.js";

/** @param {Record<string, HTMLElement>} boxes */
export function layOut(boxes) {
  /** @type {(name: string, children: (string | HTMLElement)[], attributes?: Record<string, string>) => HTMLElement} */
  function group(name, children, attributes = {}) {
    const box = element("div", { class: `nbg-${name}`, ...attributes });
    box.append(...children.map((child) => (typeof child === "string" ? boxes[child] : child)).filter(Boolean));
    return box;
  }
  const play = group("play", []);
  boxes.board.before(play);
  const outlook = group("outlook", ["odds", "verdict", "chart"]);
  const pane = group("pane", ["log", outlook, "pane"], { role: "group", "aria-label": "Details", tabindex: "0" });
  const turn = group("turn", ["status", "dice", "ask"]);
  play.append(
    boxes.board,
    group("side", ["head", "players", turn, "voice", "offer", "real", "notices"]),
    group("details", ["tabs", pane]),
    group("history", ["timeline", "progress"]),
  );
  boxes.voice?.setAttribute("aria-live", "polite");
}
