// An exported flow: steps through turns that Python drew beforehand.
import { followTheme } from "./shell/theme.js";

/** @type {{pieces: string[], frames: [number, Record<string, [number, number][]>][]}} */
const { pieces, frames } = JSON.parse(document.getElementById("film")?.textContent ?? "");
const root = /** @type {HTMLElement} */ (document.querySelector(".nbgames"));
const [slider, play, back, next] = /** @type {NodeListOf<HTMLInputElement>} */ (root.querySelectorAll("[data-act]"));
const last = frames.length - 1;
let timer = 0;

/** @param {number} at */
function show(at) {
  const [turn, parts] = frames[at];
  slider.valueAsNumber = at;
  slider.setAttribute("aria-valuetext", `turn ${turn}`);
  back.setAttribute("aria-disabled", String(at === 0));
  next.setAttribute("aria-disabled", String(at === last));
  const opened = [...root.querySelectorAll("details")].map((each) => each.open);
  for (const [name, runs] of Object.entries(parts)) {
    const box = /** @type {Element} */ (root.querySelector(`.nbg-part-${name}`));
    box.innerHTML = runs.flatMap(([from, to]) => pieces.slice(from, to)).join("");
  }
  root.querySelectorAll("details").forEach((each, n) => (each.open = opened[n]));
}

/** @param {number} at */
function go(at, playing = false) {
  clearTimeout(timer);
  show(Math.min(Math.max(at, 0), last));
  const goesOn = playing && at < last;
  timer = goesOn ? setTimeout(go, Math.max(700 - 60 * at, 110), at + 1, true) : 0;
  play.textContent = goesOn ? "Pause" : "Play";
}

slider.oninput = () => go(slider.valueAsNumber);
back.onclick = () => go(slider.valueAsNumber - 1);
next.onclick = () => go(slider.valueAsNumber + 1);
play.onclick = () => (timer ? go(slider.valueAsNumber) : go(slider.valueAsNumber % last, true));
followTheme(root, new AbortController().signal);
go(slider.valueAsNumber);
