// The room that a widget has: its usable height, and full screen.
// Style sheets read `--nbg-height` for `100vh`, and find `data-full` on the root in full screen.
import { element } from "./dom.js";

/** What a browser's own tabs and bars take from its window. */
const BARS_PX = 120;
/** The button's own padding, which a part may share. */
const NEAR_PX = 10;

/** Colab and VS Code give outputs a frame that fits itself to them, so its height says nothing. */
const isInOutputFrame = () => window !== window.top && !document.getElementById("jupyter-config-data");

/**
 * Any `[data-fullscreen]` button works. The shell's own shows if the widget draws none.
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 */
export function fitScreen(root, signal) {
  const label = "Full screen";
  const button = element("button", { type: "button", class: "nbg-fill", "aria-label": label, title: label, "data-fullscreen": "" }, root);

  /** Whichever parts reach the button's corner leave room for it. */
  function makeRoom() {
    const corner = button.getBoundingClientRect();
    if (!corner.width) return; // It is hidden for now, as while the theme changes.
    const parts = [...root.querySelectorAll("[class^=nbg-part-]")];
    const reach = parts.map((part) => {
      const { top, bottom, right } = part.getBoundingClientRect();
      const room = part.hasAttribute("data-by-corner") ? corner.width : 0;
      return top < corner.bottom - NEAR_PX && bottom > corner.top && right + room > corner.left;
    });
    parts.forEach((part, n) => part.toggleAttribute("data-by-corner", reach[n]));
  }
  const size = new ResizeObserver(() => requestAnimationFrame(makeRoom));
  size.observe(root);
  size.observe(button);
  signal.addEventListener("abort", () => size.disconnect());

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
