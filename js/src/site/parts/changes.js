// A pupil's changes to a notebook, kept apart from it so that they outlast a new version of it.
// Changed code is kept as on the lesson's page, which shares it.
import { keptEdits } from "../../page/edits.js";

/** @typedef {{version: 1, id: string, after: string, type: string, text: string}} Added */

const sourceOf = (/** @type {any} */ cell) => [cell.source].flat().join("");
const prefixOf = (/** @type {string} */ path) => `nbgames/added/${encodeURIComponent(path)}/`;

/** Each shipped cell's edit by its id, and the edits whose cells have gone. @param {string} path @param {any} notebook */
function editsOf(path, notebook) {
  const edits = new Map();
  const strays = ["code", "text"].flatMap((kind) => {
    const cells = notebook.cells.filter((/** @type {any} */ cell) => (cell.cell_type === "code") === (kind === "code"));
    const found = keptEdits(kind === "code" ? path : `${path} text`, cells.map((/** @type {any} */ cell) => ({ id: cell.id, original: sourceOf(cell) })));
    found.edits.forEach((edit, at) => edits.set(cells[at].id, edit));
    return found.strays.map((stray) => ({ ...stray, type: kind === "code" ? "code" : "markdown" }));
  });
  return { edits, strays };
}

/** @param {string} path @returns {Added[]} */
function addedCells(path) {
  const found = [];
  try {
    for (const key of Object.keys(localStorage).filter((key) => key.startsWith(prefixOf(path)))) {
      try {
        const item = JSON.parse(localStorage[key]);
        if (item.version === 1 && typeof item.text === "string") found.push(item);
      } catch {
        // A damaged item is left where it is.
      }
    }
  } catch {
    // The browser forbids storage, as the first change will say.
  }
  return found;
}

/**
 * The notebook as the pupil left it.
 * @param {string} path
 * @param {any} notebook As the site has it. Cells with no id are given one.
 */
export function withChanges(path, notebook) {
  notebook.cells.forEach((/** @type {any} */ cell, /** @type {number} */ at) => (cell.id ??= `cell-${at}`));
  const { edits, strays } = editsOf(path, notebook);
  const cells = notebook.cells.map((/** @type {any} */ cell) => ({ ...cell, source: edits.get(cell.id).text, metadata: { ...cell.metadata, trusted: true } }));
  const cellOf = (/** @type {{id: string, type: string, text: string}} */ { id, type, text }) => {
    return { id, cell_type: type, source: text, metadata: { trusted: true }, ...(type === "code" && { outputs: [], execution_count: null }) };
  };
  // Each goes after the cell that it followed, or else at the end.
  for (const left = addedCells(path); left.length; ) {
    const placeOf = (/** @type {Added} */ { after }) => (after ? cells.findIndex((/** @type {any} */ { id }) => id === after) + 1 || -1 : 0);
    const isFirst = (/** @type {Added} */ { after }) => !left.some(({ id }) => id === after);
    const [next] = left.splice(Math.max(0, left.findIndex(isFirst)), 1);
    cells.splice(placeOf(next) < 0 ? cells.length : placeOf(next), 0, cellOf(next));
  }
  cells.push(...strays.map((stray, n) => cellOf({ ...stray, id: `stray-${n}` })));
  const kernelspec = { name: "python", display_name: "Python", language: "python" };
  return { ...notebook, cells, nbformat_minor: 5, metadata: { ...notebook.metadata, kernelspec } };
}

/**
 * @param {string} path
 * @param {any} notebook As the site has it.
 * @param {any} model JupyterLab's shared model of the open notebook.
 * @param {() => void} warn Is called when a change cannot be kept.
 */
export function keepChanges(path, notebook, model, warn) {
  const { edits, strays } = editsOf(path, notebook);
  /** @returns {Map<string, string>} */
  const added = () =>
    new Map(
      model.cells.flatMap((/** @type {any} */ cell, /** @type {number} */ at) => {
        if (edits.has(cell.id) || !cell.source) return [];
        const after = model.cells.slice(0, at).findLast((/** @type {any} */ above) => edits.has(above.id) || above.source)?.id ?? "";
        const id = cell.id.replace(/^stray-/, `${visit}-`);
        return [[id, JSON.stringify({ version: 1, id, after: after.replace(/^stray-/, `${visit}-`), type: cell.cell_type, text: cell.source })]];
      }),
    );
  const visit = Math.random().toString(36).slice(2);
  let known = new Map([...added()].filter(([id]) => !id.startsWith(visit)));

  model.changed.connect(() => {
    try {
      for (const { id, source } of model.cells) {
        const edit = edits.get(id);
        if (edit && edit.text !== source && !edit.keep(source, false)) warn();
      }
      const now = added();
      for (const [id, item] of now) if (known.get(id) !== item) localStorage.setItem(prefixOf(path) + id, item);
      for (const id of known.keys()) if (!now.has(id)) localStorage.removeItem(prefixOf(path) + id);
      known = now;
      for (const stray of strays.splice(0)) stray.forget(); // They are added cells now.
    } catch {
      warn();
    }
  });
}
