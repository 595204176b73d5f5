// The notebook view: starts JupyterLite's Notebook app, as an extension of it that opens one notebook.
import { element } from "../shell/dom.js";
import { keepChanges, withChanges } from "./parts/changes.js";
import { liteKernel } from "./parts/lite_kernel.js";
import { download } from "./parts/tray.js";

/**
 * The builder puts `SITE` at the top of the bundle.
 * @type {{app: string, contents: string, python: string, extensions: object[], notebooks: string[], pages: string[]}}
 */
// @ts-expect-error
const { app: APP, contents: CONTENTS, python: PYTHON, extensions: EXTENSIONS, notebooks: NOTEBOOKS, pages: PAGES } = SITE; // eslint-disable-line no-undef
const ROOT = new URL("..", import.meta.url).pathname;
const MEMORY = ["memoryStorageDriver"];
/** These open other tabs, or make and rename files that would not be kept. */
const DISABLED = [
  "@jupyterlite/application-extension:opener",
  "@jupyterlite/application-extension:service-worker-manager",
  "@jupyterlite/application-extension:share-file",
  "@jupyterlite/application-extension:clear-browser-data",
  "@jupyterlite/notebook-application-extension:logo",
  "@jupyter-notebook/application-extension:dirty",
  "@jupyter-notebook/application-extension:title",
  "@jupyter-notebook/application-extension:pages",
  "@jupyter-notebook/console-extension",
  "@jupyter-notebook/notebook-extension:checkpoints",
  "@jupyter-notebook/notebook-extension:close-tab",
  "@jupyter-notebook/notebook-extension:tab-icon",
  "@jupyter-notebook/notebook-extension:open-tree-tab",
  "@jupyterlab/apputils-extension:palette",
];
const SETTINGS = {
  "@jupyterlab/apputils-extension:themes": { "adaptive-theme": true },
  "@jupyterlab/notebook-extension:tracker": { windowingMode: "none" },
  "@jupyterlab/mainmenu-extension:plugin": {
    menus: ["file", "view", "settings", "help"].map((name) => ({ id: `jp-mainmenu-${name}`, disabled: true })),
  },
  "@jupyterlab/notebook-extension:panel": {
    toolbar: ["interfaceSwitcher", "kernelName", "save"].map((name) => ({ name, disabled: true })),
  },
};
const STYLE = `
#nbgames-bar{display:flex;flex:1;gap:12px;align-items:center;min-width:0;font:15px var(--jp-ui-font-family)}
#nbgames-bar>[role]{flex:1;overflow:hidden;color:var(--jp-ui-font-color2);white-space:nowrap;text-overflow:ellipsis}
#nbgames-bar>:is(a,button){padding:5px 12px;border:1px solid var(--jp-border-color1);border-radius:9px;background:none;
  color:var(--jp-ui-font-color0);font:inherit;font-weight:600;white-space:nowrap;text-decoration:none;cursor:pointer}
#nbgames-bar>a:first-child{padding:0;border:0;font-size:17px}
#top-panel>:not(#nbgames-bar){display:none}`;

const path = new URLSearchParams(location.search).get("path") ?? "";
const encoded = (/** @type {string} */ name) => name.split("/").map(encodeURIComponent).join("/");
const pageOf = (/** @type {string} */ name) => ROOT + encoded(name.replace(/\.\w+$/, ".html"));
const state = element("span", { role: "status" });
const NOT_RUN = "Nothing has run here yet. Press Run all, or run the cells from the top.";
let atRest = NOT_RUN;
/** The modules that the app shares, by name and then version. @type {Record<string, Record<string, any>>} */
let shared = {};
const module = async (/** @type {string} */ name) => (await Object.values(shared[name])[0].get())();

/** A link to another of the site's pages leaves this one, where Jupyter would open a tab of its own. @param {MouseEvent} event */
function follow(event) {
  const link = /** @type {Element} */ (event.target).closest(".jp-RenderedMarkdown a[href]");
  const name = link && decodeURIComponent(new URL(/** @type {HTMLAnchorElement} */ (link).href).pathname).split(`/${CONTENTS}/files/`)[1];
  if (!name || name === path) return;
  event.stopPropagation();
  if (!PAGES.includes(name)) return;
  event.preventDefault();
  location.href = NOTEBOOKS.includes(name) ? `?path=${encodeURIComponent(name)}` : pageOf(name);
}

/** @param {any} app @param {any} documents @param {Promise<any>} shipped */
async function open(app, documents, shipped) {
  const [{ Widget }, original] = await Promise.all([module("@lumino/widgets"), shipped, app.started]);
  const { contents } = app.serviceManager;
  for (const { index } of path.matchAll(/\//g)) await contents.save(path.slice(0, index), { type: "directory" });
  await contents.save(path, { type: "notebook", format: "json", content: withChanges(path, original) });
  const panel = documents.open(path, "Notebook", { name: "python" }, { ref: "_noref" });
  await panel.context.ready;
  document.getElementById("opening")?.remove();
  keepChanges(path, original, panel.model.sharedModel, () => {
    state.textContent = "Your code is not being kept, as this browser's storage is full or switched off. Download it.";
  });

  const node = element("div", { id: "nbgames-bar" });
  element("style", {}, document.head).textContent = STYLE;
  element("a", { href: `${ROOT}index.html` }, node).textContent = "nbgames";
  node.append(state);
  panel.sessionContext.iopubMessage.connect((/** @type {unknown} */ _, /** @type {any} */ { header }) => {
    if (header.msg_type !== "execute_input") return;
    atRest = "";
    if (state.textContent === NOT_RUN) state.textContent = "";
  });
  Object.assign(element("button", {}, node), { textContent: "Run all", onclick: () => app.commands.execute("notebook:run-all-cells") });
  Object.assign(element("button", {}, node), {
    textContent: "Download",
    onclick: () => download(path, JSON.stringify(panel.model.toJSON(), null, 1)),
  });
  element("a", { href: pageOf(path) }, node).textContent = "Page";
  app.shell.add(new Widget({ node }), "top", { rank: 0 });
  document.addEventListener("click", follow, true);
}

/** @param {unknown} error */
function fail(error) {
  console.error(error);
  const line = document.getElementById("opening") ?? state;
  line.textContent = "The notebook could not be fetched. Check the network, and reload this page. ";
  element("a", { href: pageOf(path) }, line).textContent = "Back to the page";
}

async function main() {
  const shipped = fetch(`${ROOT}${CONTENTS}/files/${encoded(path)}.json`).then((response) => response.json());
  const kernel = liteKernel(import(ROOT + PYTHON), path, (words) => (state.textContent = words || atRest));

  async function plugins() {
    const names = ["@jupyterlite/services", "@jupyterlab/docmanager", "@lumino/signaling"];
    const [{ IKernelSpecs, IKernelClient }, { IDocumentManager }, { Signal }] = await Promise.all(names.map(module));
    /** @type {(app: any, specs: any, client: any, documents: any) => void} */
    const activate = (app, specs, client, documents) => {
      kernel.register(specs, client, Signal);
      app.serviceManager.kernelspecs.refreshSpecs().then(() => open(app, documents, shipped)).catch(fail);
    };
    return [{ id: "nbgames-site:notebook", autoStart: true, requires: [IKernelSpecs, IKernelClient, IDocumentManager], activate }];
  }

  (/** @type {any} */ (window)._JUPYTERLAB ??= {})["nbgames-site"] = {
    init: (/** @type {typeof shared} */ scope) => void (shared = scope),
    get: () => plugins().then((found) => () => ({ __esModule: true, default: found })),
  };
  /** @type {HTMLElement} */ (document.getElementById("jupyter-config-data")).textContent = JSON.stringify({
    appName: "nbgames",
    appUrl: `${ROOT}notebook.html`,
    notebookPage: "notebooks",
    baseUrl: `${ROOT}${CONTENTS}/`,
    fullStaticUrl: `${ROOT}${APP}/build`,
    settingsUrl: `${ROOT}${APP}/build/schemas`,
    themesUrl: `../../${APP}/build/themes`,
    fullLabextensionsUrl: `${ROOT}${APP}/extensions`,
    federated_extensions: [...EXTENSIONS, { name: "nbgames-site", load: "entry.js", extension: "./extension" }],
    disabledExtensions: DISABLED,
    settingsOverrides: SETTINGS,
    defaultKernelName: "python",
    contentsAllJsonFile: "all.json",
    // Only changes are kept, so that a stored copy never hides a newer notebook.
    enableMemoryStorage: true,
    contentsStorageDrivers: MEMORY,
    settingsStorageDrivers: MEMORY,
    workspacesStorageDrivers: MEMORY,
  });
  element("script", { src: `${ROOT}${APP}/build/notebooks/bundle.js` }, document.head).onerror = fail;
}

if (NOTEBOOKS.includes(path)) main();
else location.replace(`${ROOT}index.html`);
