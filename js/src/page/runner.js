// Decides which cell runs next, and takes Python away from a cell when a pupil wants to play.
//
// Cells run in order, by themselves. A folded one waits to be asked, unless another needs it or
// the order matters: then it runs in its turn, and its outputs wait.

/**
 * @typedef {import("./cell.js").Cell} Cell
 * @typedef {{kernel: import("./kernel.js").Kernel, widgets: import("./widgets.js").Widgets}} Python
 */

/** How long a click in a widget may wait for a cell, and how long the cell then waits for calm. */
const PATIENCE_MS = 600;
const CALM_MS = 5000;
/** Most cells need less than this even on a slow laptop, so at its first try each may have it. */
const FIRST_TRY_MS = 3000;

/** Whether an output is a line from nbgames/_progress.py, which gives nothing away. @param {any} content */
const isProgress = ({ data, transient }) => transient?.display_id && (data["text/html"]?.startsWith("<progress") || !Object.keys(data).length);

/** @param {Cell[]} cells */
export function makeRunner(cells) {
  const byPlace = new Map(cells.map((cell) => [cell.at, cell]));
  /** @type {Python | null} */
  let python = null;
  /** @type {{cell: Cell, grace: number, fate?: "paused" | "stopped", again?: boolean} | null} */
  let job = null;
  /** Those that the pupil has asked for, which go first. @type {Set<Cell>} */
  const urgent = new Set();
  let touched = -Infinity;

  const needsOf = (/** @type {Cell} */ cell) => cell.needs.flatMap((at) => byPlace.get(at) ?? []);
  const isDue = (/** @type {Cell} */ { state }) => state === "waiting" || state === "paused";
  const isRunning = (/** @type {Cell} */ { id }) => python?.kernel.running()?.metadata?.cellId === id;
  const isPlaying = () => performance.now() < touched + CALM_MS;

  /** Puts a cell in the queue, after whatever it needs. @type {(cell: Cell, isUrgent?: boolean) => void} */
  function want(cell, isUrgent = false) {
    for (const need of needsOf(cell)) {
      if (!need.hasRun && need !== job?.cell && (need.state === "new" || (isUrgent && !urgent.has(need)))) want(need, isUrgent);
    }
    if (isUrgent) urgent.add(cell);
    if (cell === job?.cell) job.again = true;
    else cell.be("waiting");
  }

  /** Those below that use its names follow it. @type {(cell: Cell, isChanged: boolean) => void} */
  function wakeFollowers(cell, isChanged) {
    const moved = new Set([cell]);
    for (const other of cells) {
      if (!needsOf(other).some((need) => moved.has(need))) continue;
      moved.add(other);
      if (other.state === "blocked" || (isChanged && ["done", "failed"].includes(other.state))) want(other);
    }
  }

  /** @param {Cell} cell */
  function unfold(cell) {
    cell.unfold?.();
    cell.unfold = null;
    urgent.delete(cell);
    cell.be("done");
  }

  function choose() {
    // An urgent cell still follows the unfolded ones above it, which may change what it uses.
    const last = Math.max(-1, ...[...urgent].map(({ at }) => at));
    const due = cells.filter((cell) => isDue(cell) && (last < 0 || urgent.has(cell) || (cell.at < last && !cell.hasRun && !cell.canWait)));
    const first = due.find((cell) => !(cell.state === "paused" && cell.canWait && isPlaying()));
    const mustWait = first && [first, ...needsOf(first)].some(({ state }) => state === "paused") && isPlaying();
    return mustWait ? undefined : first;
  }

  async function next() {
    const cell = python && !job && choose();
    if (!python || !cell) return;
    const { kernel, widgets } = python;
    urgent.delete(cell);
    if (needsOf(cell).some((need) => !need.hasRun)) {
      cell.be("blocked");
      return next();
    }
    const isQuiet = cell.isQuiet();
    // Code that has never reached its end may be endless, so it is run only when the pupil says.
    const text = cell.asked ?? (cell.edit.ran ? cell.edit.text : (cell.original ?? ""));
    const code = cell.original === null && !text ? null : text;
    const mine = (job = /** @type {NonNullable<typeof job>} */ ({ cell, grace: cell.state === "paused" ? 0 : FIRST_TRY_MS }));
    let hasFailed = false;
    /** @type {import("./kernel.js").Message[]} */
    const held = [];
    const show = (/** @type {(typeof held)[0]} */ message) => cell.outputs.show(message, widgets, cell.node.matches(".editable, .notebook *") ? text : "");
    cell.unfold = null;
    cell.be("running");
    if (!isQuiet) cell.outputs.begin();
    await kernel.run(cell.id, code, (message) => {
      const isError = message.header.msg_type === "error";
      hasFailed ||= isError;
      if (isError && /KeyboardInterrupt/.test(message.content.ename)) return void (mine.fate ??= "stopped");
      if (mine.fate === "paused") return;
      if (!isQuiet || isError || isProgress(message.content)) show(message);
      else held.push(message);
    });
    await (mine.fate === "paused" && !cell.node.querySelector(".still") ? cell.outputs.clear() : cell.outputs.end(Boolean(mine.fate)));
    if (job !== mine) return;
    job = null;
    const isWhole = !hasFailed && !mine.fate;
    if (text === cell.edit.text && mine.fate !== "paused" && isWhole !== cell.edit.ran) cell.keep(text, isWhole);
    cell.shown = isQuiet ? null : text;
    cell.be(mine.again ? "waiting" : (mine.fate ?? (hasFailed ? "failed" : "done")));
    if (isWhole) {
      const isChanged = cell.hasRun && code !== cell.lastCode;
      Object.assign(cell, { hasRun: true, lastCode: code });
      wakeFollowers(cell, isChanged);
      if (isQuiet) {
        cell.unfold = () => {
          cell.shown = text;
          cell.outputs.begin();
          held.forEach(show);
          cell.outputs.end();
        };
        if (mine.again && cell.asked === text) unfold(cell);
      }
    }
    next();
  }

  /** To be called several times a second. */
  function look() {
    const [now, running] = [performance.now(), python?.kernel.running()];
    if (job && running && isRunning(job.cell)) {
      job.cell.be("running", (now - running.since) / 1000);
      const since = python?.kernel.widgetWaitingSince() ?? now;
      if (!job.fate && isPlaying() && now > Math.max(since + PATIENCE_MS, running.since + job.grace)) {
        job.fate = "paused";
        python?.kernel.interrupt();
      }
    }
    next();
  }

  for (const cell of cells) if (!cell.canWait) want(cell);
  return {
    look,
    /** A person has done something in a widget. */
    touch: () => void (touched = performance.now()),
    /** A widget has spoken. What a person set going, such as the bots' turns, is still play. */
    hearWidget: () => void (touched = isPlaying() ? performance.now() : touched),
    /** How many cells have yet to run by themselves. */
    left: () => cells.filter((cell) => cell.asked === null && !cell.canWait && (isDue(cell) || cell === job?.cell)).length,
    /** @param {Cell} cell */
    ask(cell) {
      cell.asked = cell.edit.text;
      if (cell.unfold && cell.state === "done" && cell.asked === (cell.lastCode ?? "")) return unfold(cell);
      touched = -Infinity;
      want(cell, true);
      next();
    },
    stop() {
      if (job && isRunning(job.cell)) Object.assign(job, { fate: "stopped", again: false });
      python?.kernel.interrupt();
    },
    /** @param {Python} started */
    begin(started) {
      python = started;
      next();
    },
    /** Python has gone. All will run again in the next, but for the cell that it was running. */
    lose() {
      const culprit = job && isRunning(job.cell) ? job.cell : null;
      python = job = null;
      urgent.clear();
      for (const cell of cells) {
        Object.assign(cell, { hasRun: false, unfold: null });
        if (cell !== culprit && cell.state !== "done") cell.asked = null;
        cell.outputs.freeze();
        if (cell.isQuiet()) cell.outputs.clear();
        cell.be(cell === culprit || cell.state === "stopped" ? "stopped" : "new");
      }
      culprit?.keep(culprit.edit.text, false);
      for (const cell of cells) if (cell.state === "new" && (!cell.canWait || cell.asked !== null)) want(cell);
    },
  };
}
