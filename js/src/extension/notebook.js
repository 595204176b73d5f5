// Running cells of a notebook in JupyterLab or Notebook 7.

export const WIDGET_VIEW = "application/vnd.jupyter.widget-view+json";

/** Resolves to a notebook's kernel once it answers, or to nothing if it has none. @param {any} panel */
export async function kernelOf(panel) {
  await panel.context.ready;
  await panel.sessionContext.ready;
  const kernel = panel.sessionContext.session?.kernel;
  await kernel?.info;
  return kernel;
}

/**
 * Runs the cell with this index, after those above it if asked.
 * @param {any} app
 * @param {any} panel
 * @param {number} index
 */
export async function runCell(app, panel, index, { withThoseAbove = false } = {}) {
  for (const command of withThoseAbove && index ? ["run-all-above", "run-cell"] : ["run-cell"]) {
    if (app.shell.currentWidget !== panel) return; // The commands act on whichever is in front.
    panel.content.deselectAll();
    panel.content.activeCellIndex = index;
    await app.commands.execute(`notebook:${command}`);
  }
  await panel.content.scrollToItem(index, "start");
}
