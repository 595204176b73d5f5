// An exported replay: the table's own view, with a film of frames standing in for Python.
import { render } from "./table/view.js";

const film = JSON.parse(document.getElementById("film")?.textContent ?? "");
const last = film.frames.length - 1;
/** @type {Record<string, ((message?: object) => void)[]>} */
const listeners = {};
let [at, running, speed, revision] = [0, false, "normal", 0];

/** @returns {Record<string, unknown>} */
function parts() {
  const [tempo, rest, tabs] = film.speeds[speed];
  const offer = { roll: null, moves: [], words: [], handles: {}, wait: running ? rest : null, tempo, colour: "" };
  return { mode: { pane: "log", choosing: false }, ...film.fixed, ...film.frames[at], offer, tabs, timeline: film.timelines[Number(running)] };
}

/** @type {(event: string, message?: object) => void} */
const tell = (event, message) => listeners[event]?.forEach((handler) => handler(message));

/** Each frame's log ends with its own line. @param {number} until */
function logUntil(until) {
  const lines = film.frames.slice(1, until + 1).map((/** @type {any} */ frame) => frame.log.lines.at(-1));
  return { game: film.frames[0].log.game, first: 0, lines };
}

/** @type {Record<string, (value: any) => unknown>} */
const acts = {
  advance: () => running && at++,
  step: () => ([at, running] = [at + 1, false]),
  undo: () => ([at, running] = [at - 1, false]),
  seek: (to) => ([at, running] = [to, false]),
  run: (value) => (running = value !== "pause") && at === last && (at = 0),
  speed: (chosen) => (speed = chosen),
};

/** @type {import("./shell/mount.js").Model} */
const model = {
  get(name) {
    if (name === "_pulse") return { revision, pace: null, alert: "" };
    if (name !== "_shell") return parts()[name.replace("_part_", "")];
    return { kind: "table", label: film.label, parts: Object.keys(parts()).map((part) => `_part_${part}`) };
  },
  send(message) {
    const { act, value, ticket } = /** @type {{act: string, value: unknown, ticket: string}} */ (message);
    if (act === "log") return queueMicrotask(() => tell("msg:custom", { ticket, ok: true, log: logUntil(Number(value)) }));
    acts[act]?.(value);
    at = Math.max(0, Math.min(at, last));
    running &&= at < last;
    revision++;
    tell("change:_pulse");
    tell("msg:custom", { ticket, ok: true });
  },
  on: (event, handler) => (listeners[event] ??= []).push(handler),
  off: () => {},
};

render({ model, el: /** @type {HTMLElement} */ (document.querySelector("main")) });
