// The JupyterLab extension, for what must happen before any widget has run. Widgets work without it.
// It is its own module-federation container, so that building it needs none of JupyterLab's tools.
import { showStills } from "./stills.js";
import { wakeWelcome } from "./welcome.js";

/** The modules that JupyterLab shares, by name and then version. @type {Record<string, Record<string, any>>} */
let shared = {};

async function plugins() {
  const [provider] = Object.values(shared["@jupyterlab/rendermime"] ?? {});
  if (!provider) return [];
  const { IRenderMimeRegistry } = (await provider.get())();
  return [
    { id: "nbgames:stills", autoStart: true, requires: [IRenderMimeRegistry], activate: showStills },
    { id: "nbgames:welcome", autoStart: true, activate: wakeWelcome },
  ];
}

const page = /** @type {any} */ (window);
(page._JUPYTERLAB ??= {}).nbgames = {
  init: (/** @type {typeof shared} */ scope) => void (shared = scope),
  async get() {
    const module = { __esModule: true, default: await plugins() };
    return () => module;
  },
};
