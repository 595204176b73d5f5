// In every page of a site. A browser may show a cached page without asking, so this asks.
import { readAll } from "./parts/database.js";
import { showFiles } from "./parts/tray.js";

const version = /** @type {HTMLMetaElement} */ (document.querySelector("meta[name=nbgames-site]")).content;

async function reloadIfStale() {
  const response = await fetch(new URL("../version.txt", import.meta.url), { cache: "no-cache" });
  const latest = (await response.text()).trim();
  if (!response.ok || !/^[0-9a-f]+$/.test(latest) || latest === version) return;
  // Once for each version: a proxy may go on serving the old page.
  if (history.state?.nbgamesReloadedFor === latest) return;
  history.replaceState({ ...history.state, nbgamesReloadedFor: latest }, "");
  location.reload();
}

/** The front page's button for the files that Python saved. */
async function offerFiles() {
  const button = document.getElementById("your-files");
  const files = button && (await readAll("files"));
  if (!button || !files?.size) return;
  button.hidden = false;
  button.onclick = () => showFiles("Saved in this browser", files, { canErase: true });
}

reloadIfStale().catch(() => {}); // With no network, this page is the latest to be had.
offerFiles().catch(() => {});
