// The room that a widget has: its usable height, and full screen.
// Style sheets read `--nbg-height` for `100vh`, and find `data-full` on the root in full screen.
import { element } from "./dom.js";

/** What a browser's own tabs and bars take from its window. */
const BARS_PX = 120;

/** Colab and VS Code give outputs a frame that fits itself to them, so its height says nothing. */
const isInOutputFrame = () => window !== window.top && !document.getElementById("jupyter-config-data");

/**
 * Any `[data-fullscreen]` button works. The shell's own shows if the widget draws none.
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 */
export function fitScreen(root, signal) {
  const label = "Full screen";
  element("button", { type: "button", class: "nbg-fill", "aria-label": label, title: label, "data-fullscreen": "" }, root);

  function measure() {
    const height = Math.min(outerHeight || Infinity, screen.availHeight) - BARS_PX;
    if (isInOutputFrame() && root.dataset.full !== "screen") root.style.setProperty("--nbg-height", `${height}px`);
    else root.style.removeProperty("--nbg-height");
  }

  /** Where the screen is refused it fills the window, or in a frame grows where it stands. @param {"screen" | "window" | "place" | null} how */
  function fill(how) {
    if (how) root.dataset.full = how;
    else delete root.dataset.full;
    // Only a popover escapes the boxes in which a notebook confines its outputs.
    if (how === "window") {
      root.popover = "manual";
      root.showPopover();
    } else root.removeAttribute("popover");
    measure();
  }

  async function toggle() {
    if (root.matches(":fullscreen")) return document.exitFullscreen();
    if (root.dataset.full) return fill(null);
    try {
      await root.requestFullscreen();
    } catch {
      fill(isInOutputFrame() || !root.showPopover ? "place" : "window");
    }
  }

  root.addEventListener("click", ({ target }) => /** @type {Element} */ (target).closest("[data-fullscreen]") && toggle(), { signal });
  root.addEventListener("fullscreenchange", () => fill(root.matches(":fullscreen") ? "screen" : null), { signal });
  addEventListener(
    "keydown",
    ({ key }) => key === "Escape" && root.dataset.full && toggle(),
    { signal, capture: true },
  );
  addEventListener("resize", measure, { signal });
  measure();
}
