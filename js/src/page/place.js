// Keeps the reader's place while pictures give way to widgets of other heights, and over a reload.
// Safari has no scroll anchoring, and no browser's knows which widget is being played.

/** @param {HTMLElement} main */
export function keepPlace(main) {
  const key = `nbgames/place/${location.pathname}`;
  const blocks = [...main.children];
  const topOf = (/** @type {Element} */ block) => block.getBoundingClientRect().top;
  /** @type {Element | undefined} */
  let used;
  /** The block that must not move, and how far down the document it was. */
  let [anchor, depth] = [blocks[0], 0];

  /** A kept place that the page is as yet too short to scroll to. @type {{block: Element, top: number, y: number} | null} */
  let wanted = null;

  function choose() {
    const bar = /** @type {HTMLElement} */ (document.querySelector("body > header")).offsetHeight;
    const seen = blocks.filter((block) => {
      const { top, bottom, height } = block.getBoundingClientRect();
      return height && bottom > bar && top < innerHeight;
    });
    // Text that is being read stays put, rather than a picture that is half off the screen.
    const whole = seen.find((block) => block.matches(".prose") || topOf(block) >= bar);
    anchor = used && seen.includes(used) ? used : !scrollY ? blocks[0] : (whole ?? seen[0] ?? anchor);
    depth = topOf(anchor) + scrollY;
  }

  function hold() {
    if (wanted && scrollY !== wanted.y) wanted = null; // The reader has moved on.
    const moved = wanted ? topOf(wanted.block) - wanted.top : topOf(anchor) + scrollY - depth;
    if (Math.abs(moved) >= 1 && anchor.getClientRects().length) scrollBy(0, moved);
    if (wanted) wanted.y = scrollY;
    choose();
  }

  if (!anchor) return;
  try {
    const [at, top] = JSON.parse(sessionStorage[key]);
    const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
    if (blocks[at] && !scrollY && (visit?.type !== "navigate" || document.referrer.includes(".ipynb"))) wanted = { block: blocks[at], top, y: 0 };
  } catch {
    // No place was kept.
  }
  history.scrollRestoration = "manual";
  document.documentElement.style.overflowAnchor = "none";
  depth = topOf(anchor) + scrollY;
  hold();
  const sizes = new ResizeObserver(hold);
  sizes.observe(main);
  addEventListener("scroll", hold, { passive: true });
  main.addEventListener(
    "pointerdown",
    ({ target }) => {
      wanted = null;
      used = blocks.find((block) => block.contains(/** @type {Node} */ (target)));
      hold();
    },
    { capture: true },
  );
  addEventListener("pagehide", () => {
    try {
      sessionStorage[key] = JSON.stringify([blocks.indexOf(anchor), topOf(anchor)]);
    } catch {
      // The browser forbids it, and the page will open at its top.
    }
  });
}
