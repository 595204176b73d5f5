// A reopened notebook's widgets died with their kernel, and ipywidgets would say "model not found".
// Each of ours was saved with a still picture, so this shows that, and a button that wakes it.
import { WIDGET_VIEW, kernelOf, runCell } from "./notebook.js";

const MANAGER = "@jupyter-widgets/jupyterlab-manager:plugin";
const ASLEEP = "This is asleep. Running the cells down to here wakes it, and offers back any work that was kept.";

/**
 * @param {any} app
 * @param {HTMLElement} node
 */
function note(app, node) {
  const line = document.createElement("p");
  line.className = "nbg-asleep";
  line.style.cssText = `display:flex;flex-wrap:wrap;gap:6px 12px;align-items:center;margin:4px 0 8px;
    color:var(--jp-ui-font-color1);font:15px/1.4 var(--jp-ui-font-family)`;
  const button = line.appendChild(document.createElement("button"));
  button.textContent = "Wake it";
  button.style.cssText = `min-height:40px;padding:6px 16px;border:0;border-radius:9px;background:#1b62b8;
    color:#fff;font:inherit;font-weight:600;cursor:pointer`;
  line.append(ASLEEP);
  button.onclick = async () => {
    const panel = app.shell.currentWidget;
    button.textContent = "Waking…";
    if (panel?.sessionContext) await kernelOf(panel);
    const index = panel?.content?.widgets?.findIndex((/** @type {any} */ cell) => cell.node.contains(node));
    if (index >= 0) await runCell(app, panel, index, { withThoseAbove: true });
    button.textContent = "Wake it";
  };
  return line;
}

/**
 * @param {any} app
 * @param {any} rendermime
 */
export async function showStills(app, rendermime) {
  if (!app.hasPlugin(MANAGER)) return;
  await app.activatePlugin(MANAGER);
  const renderer = Object.getPrototypeOf(rendermime.createRenderer(WIDGET_VIEW));
  const usual = renderer.renderModel;
  const stills = new WeakMap();

  /** @this {any} @param {any} output */
  renderer.renderModel = async function (output) {
    stills.get(this)?.dispose();
    const found = this._manager?.promise; // Private: without it, all stays as ipywidgets has it.
    if (!output.metadata?.nbgames || !found) return usual.call(this, output);
    const { [WIDGET_VIEW]: view, ...data } = output.data;
    const isAlive = (/** @type {any} */ manager) => manager?.has_model(view.model_id);
    if (isAlive(await Promise.race([found, null]))) return usual.call(this, output);

    const still = rendermime.createRenderer(rendermime.preferredMimeType(data, output.trusted ? "any" : "ensure"));
    stills.set(this, still);
    this.node.replaceChildren();
    this.addWidget(still);
    this.node.prepend(note(app, this.node));
    await still.renderModel(rendermime.createModel({ data, trusted: output.trusted }));
    // After a reload the kernel is still there, and its widgets arrive a moment later.
    found.then((/** @type {any} */ manager) => {
      const wake = () => {
        if (still.isDisposed || !isAlive(manager)) return;
        still.dispose();
        usual.call(this, output);
      };
      manager.restored.connect(wake, this);
      wake();
    });
  };
}
