// The corner of the page that lists the files which Python saved, and says if storage has failed.
import { element } from "../../shell/dom.js";
import { download as saveFile } from "../../shell/output.js";
import { write } from "./database.js";

const STYLE = `
.nbg-tray{position:fixed;right:12px;bottom:12px;z-index:10000;box-sizing:border-box;width:min(420px,100vw - 24px);
  max-height:60vh;overflow:auto;padding:12px 14px;border:1px solid #d5d3cc;border-radius:14px;background:#fff;color:#1f2430;
  box-shadow:0 6px 24px #0004;font:15px/1.4 system-ui,"Segoe UI","Noto Sans",sans-serif}
.nbg-tray p{display:flex;gap:8px;align-items:center;margin:0}.nbg-tray p+p{margin-top:6px}
.nbg-tray p>:first-child{flex:1;min-width:0;overflow-wrap:anywhere}
.nbg-tray button{min-height:40px;padding:6px 12px;border:1px solid #8886;border-radius:9px;background:#8882;color:inherit;
  font:inherit;font-weight:600;cursor:pointer}
@media(prefers-color-scheme:dark){.nbg-tray{border-color:#444a58;background:#282c36;color:#eef0f4}}
@media print{.nbg-tray{display:none}}`;

/** @param {string} title */
function open(title) {
  document.querySelector(".nbg-tray")?.remove();
  const tray = element("aside", { class: "nbg-tray", "aria-label": "Your files" }, document.body);
  element("style", {}, tray).textContent = STYLE;
  const heading = element("p", {}, tray);
  element("b", { role: "alert" }, heading).textContent = title;
  button(heading, "Close", () => tray.remove());
  return tray;
}

/** @param {Element} row @param {string} name @param {() => void} act */
function button(row, name, act) {
  return Object.assign(element("button", {}, row), { textContent: name, onclick: act });
}

/** @param {string} path @param {BlobPart} bytes */
export function download(path, bytes) {
  saveFile({ name: path.split("/").at(-1) ?? "", text: bytes, mime: "" });
}

/**
 * @param {string} title
 * @param {Map<string, import("./keeping.js").Saved>} files By their paths.
 */
export function showFiles(title, files, { canErase = false } = {}) {
  const tray = open(title);
  for (const path of files.keys()) {
    const row = element("p", {}, tray);
    element("span", {}, row).textContent = path;
    button(row, "Download", () => download(path, files.get(path)?.bytes ?? "")).ariaLabel = `Download ${path}`;
    if (!canErase) continue;
    const erase = button(row, "Erase", async () => {
      if (erase.textContent === "Erase") return void (erase.textContent = "Erase for good");
      await write("files", path, null);
      files.delete(path);
      row.remove();
    });
  }
}

export function showNotKept() {
  const tray = open("Your work is not being kept, as this browser's storage is full or switched off. Download or hand in what you need before you close this page.");
  // A browser that gives a frame no storage will give it to a tab.
  const own = { href: location.href, target: "_blank", style: "color:inherit" };
  if (top !== self) element("a", own, element("p", {}, tray)).textContent = "Open this page in its own tab";
}
