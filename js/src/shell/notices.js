// Errors and other short notices, shown beside the control that they are about, and within sight.
import { element } from "./dom.js";

const GAP = 10;
const SLACK = 60;

/** @typedef {ReturnType<typeof makeNotices>} Notices */

/** The top and bottom of the stretch of window in which a widget can be seen. @param {HTMLElement} root */
function sight(root) {
  let [top, bottom] = [0, innerHeight];
  if (root.matches(":fullscreen, [popover]")) return { top, bottom };
  for (let node = root.parentElement; node && node !== document.body; node = node.parentElement) {
    // A box that only fits itself to the widget will grow with it.
    const hugs = node.scrollHeight <= node.clientHeight + SLACK && node.clientHeight < root.offsetHeight + SLACK;
    if (hugs || getComputedStyle(node).overflowY === "visible") continue;
    const box = node.getBoundingClientRect();
    [top, bottom] = [Math.max(top, box.top), Math.min(bottom, box.bottom)];
  }
  return { top, bottom };
}

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 */
export function makeNotices(root, signal) {
  const alert = element("div", { class: "nbg-alert", role: "alert" }, root);
  const waiting = element("div", { class: "nbg-waiting", "aria-live": "polite" }, root);
  /** The control last used for each act. @type {Map<string, Element>} */
  const used = new Map();
  /** @type {() => Element | undefined} */
  let culprit = () => undefined;
  let fromPython = "";
  let textAtPress = "";

  /** @param {string} act */
  function controlFor(act) {
    const all = [.../** @type {NodeListOf<HTMLElement>} */ (root.querySelectorAll("[data-act], [data-drag]"))];
    const fits = all.filter((node) => (node.dataset.act ?? node.dataset.drag) === act && node.getClientRects().length);
    const control = fits.find((node) => node === used.get(act)) ?? fits[0];
    return control?.closest("label") ?? control;
  }

  /** Under the control, or over it if there is no room. With no control, at the top of what is in sight. */
  function place() {
    if (!alert.textContent || !root.isConnected) return;
    const control = culprit();
    const isTopInSight = root.getBoundingClientRect().top >= sight(root).top && !root.scrollTop;
    if (!control && !alert.dataset.side && isTopInSight) return;
    alert.dataset.side = "none"; // It leaves the flow before anything is measured.
    const [frame, seen, at] = [root.getBoundingClientRect(), sight(root), control?.getBoundingClientRect()];
    if (frame.bottom < seen.top || frame.top > seen.bottom) [seen.top, seen.bottom] = [frame.top, frame.bottom];
    const { offsetWidth: width, offsetHeight: height } = alert;
    let [x, y] = [GAP, seen.top + GAP];
    if (at) {
      const [below, above] = [at.bottom + GAP, at.top - GAP - height];
      const fitsAbove = above >= Math.max(seen.top, frame.top) && at.top <= seen.bottom;
      const fitsBelow = at.bottom >= seen.top && below + height <= seen.bottom;
      if (fitsBelow || fitsAbove) alert.dataset.side = fitsBelow ? "below" : "above";
      y = fitsBelow ? below : fitsAbove ? above : Math.max(frame.top, seen.top + GAP, Math.min(below, seen.bottom - height - GAP));
      x = Math.max(GAP, Math.min(at.left - frame.left, root.clientWidth - width - GAP));
      const tip = at.left - frame.left + Math.min(at.width / 2, 120) - x;
      alert.style.setProperty("--tip", `${Math.max(18, Math.min(tip, width - 22))}px`);
    }
    if (alert.dataset.side === "none") y = Math.max(frame.top + GAP, Math.min(y, frame.bottom - height - GAP));
    Object.assign(alert.style, { left: `${x}px`, top: `${y - frame.top + root.scrollTop}px` });
    const overhang = y + height + GAP - frame.bottom;
    if (overhang > 0) root.style.paddingBottom = `${overhang + parseFloat(getComputedStyle(root).paddingBottom)}px`;
  }

  /**
   * @param {string} text
   * @param {Element} [control]
   * @param {"error" | "news"} [tone]
   */
  function say(text, control, tone = "error") {
    show(text, () => (control?.isConnected ? control : undefined), tone);
  }

  /** @type {(text: string, find: typeof culprit, tone: string) => void} */
  function show(text, find, tone) {
    alert.removeAttribute("style");
    root.style.removeProperty("padding-bottom");
    delete alert.dataset.side;
    [alert.textContent, alert.dataset.tone, culprit] = [text, tone, find];
    place();
  }

  /** Follows Python's alert. One that was put away stays away. @param {import("./mount.js").Pulse} pulse */
  function follow({ alert: text, cause }) {
    const key = text && JSON.stringify([text, cause]);
    if (key !== fromPython) show(text, () => controlFor(cause?.act ?? ""), "error");
    fromPython = key;
  }

  /** @param {string} text */
  function wait(text) {
    if (waiting.textContent === text) return;
    waiting.textContent = text;
    if (text) waiting.style.top = `${Math.max(0, sight(root).top - root.getBoundingClientRect().top) + root.scrollTop + 8}px`;
  }

  /** It may cover something, so a click elsewhere or Escape puts it away. @param {Event} event */
  function putAway(event) {
    const elsewhere = event.type === "click" && !culprit()?.contains(/** @type {Node} */ (event.target));
    if (!alert.dataset.side || !(elsewhere || /** @type {KeyboardEvent} */ (event).key === "Escape")) return;
    // The click that left the field, and so caused the error, must not also hide it.
    if (elsewhere && textAtPress !== alert.textContent) return;
    say("");
  }
  root.addEventListener("pointerdown", () => (textAtPress = alert.textContent ?? ""), { signal, capture: true });
  for (const name of ["click", "keydown"]) root.addEventListener(name, putAway, { signal, capture: true });
  /** It fades while the mouse or the keyboard is on a control beneath it. @param {Event} event */
  function giveWay({ target }) {
    if (!alert.dataset.side) return;
    const control = /** @type {Element} */ (target).closest("button, input, select, textarea, [role=button]");
    const [a, b] = [alert.getBoundingClientRect(), control?.getBoundingClientRect()];
    const covers = b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    alert.style.opacity = covers && !culprit()?.contains(control) ? "0.25" : "";
  }
  for (const name of ["mouseover", "focusin"]) root.addEventListener(name, giveWay, { signal });
  // A notebook may scroll to the cell that was clicked, just after the alert has found its place.
  document.addEventListener("scroll", () => alert.textContent && place(), { signal, capture: true, passive: true });
  const size = new ResizeObserver(() => alert.textContent && requestAnimationFrame(place));
  signal.addEventListener("abort", () => size.disconnect());

  return {
    say,
    follow,
    wait,
    /** Keeps the alert by its control as this box changes size. @param {Element} body */
    watch: (body) => size.observe(body),
    /** @type {(act: string, control: Element) => void} */
    remember: (act, control) => void used.set(act, control),
    controlFor,
  };
}
