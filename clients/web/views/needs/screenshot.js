// The phone's screen with the target marked: a close-up, the whole, and both larger on a tap.

import { showDialog } from "../../kit/dialog.js";
import { button, h, svg } from "../../kit/dom.js";
import { icon } from "../../kit/icons.js";
import { byId } from "../../state/store.js";

const CLOSE_UP_SHARE = 0.7; // Of the screen's shorter side: enough to show what is around.
const MARGIN_SHARE = 0.04;
const MARK_GAP = 12; // Between the target and its mark.

export function screenshotView({ store }, card) {
  const element = h("div.screenshot", {});
  let shown;

  function update({ screenshot }) {
    if (screenshot === shown) return;
    shown = screenshot;
    element.classList.toggle("absent", !card.has_screenshot);
    element.replaceChildren(
      screenshot.url ? preview(store, card, screenshot.url) : note(screenshot),
    );
  }

  return { element, update };
}

function note({ pending, failed }) {
  if (pending) return h("p.note.muted", {}, "Loading the screenshot…");
  const cause = failed ? "The screenshot could not be loaded." : "The phone gave no screenshot.";
  return h(
    "p.note",
    {},
    icon("phone"),
    h("span", {}, h("strong", {}, cause), " Look at the phone itself before you allow this."),
  );
}

function preview(store, card, url) {
  const closeUp = picture(card, url, ".close-up");
  new ResizeObserver(([{ contentRect }]) => {
    if (!contentRect.width || !contentRect.height) return;
    closeUp.setAttribute("viewBox", around(card, contentRect).join(" "));
  }).observe(closeUp);
  const side = h(
    "span.side",
    {},
    picture(card, url, ".entire"),
    h("span.hint", {}, icon("enlarge"), "Enlarge"),
  );
  const element = button(
    `.preview${shapeOf(card)}`,
    () => enlarge(store, card, url),
    closeUp,
    side,
  );
  element.setAttribute("aria-label", `Enlarge: ${description(card)}`);
  return element;
}

function enlarge(store, card, url) {
  const whole = picture(card, url, shapeOf(card));
  const close = button("", () => dialog.close(), "Close");
  const scroller = h("div.scroller", { tabindex: 0, onclick: () => dialog.close() }, whole);
  const dialog = h("dialog.viewer", { "aria-label": "Screenshot" }, scroller, close);
  close.autofocus = true;
  showDialog(store, dialog, (state) => byId(state.cards, card.id) || dialog.close());
  whole.querySelector(".target")?.scrollIntoView({ block: "center", inline: "center" });
}

function shapeOf({ screen }) {
  return screen.width > screen.height ? ".wide" : "";
}

function description({ target }) {
  return `the phone's screen${target ? ", with the target marked" : ""}`;
}

/** Drawn in the screen's own pixels, so the mark is right at any size. */
function picture(card, url, classes) {
  const { width, height } = card.screen;
  return svg(
    `svg.picture${classes}`,
    {
      viewBox: `0 0 ${width} ${height}`,
      width,
      height,
      role: "img",
      "aria-label": description(card),
    },
    svg("image", { href: url, width, height }),
    card.target && mark(card),
  );
}

/** Kept inside the picture, where all four sides show. */
function mark({ target, screen }) {
  const x = Math.max(target.left - MARK_GAP, MARK_GAP);
  const y = Math.max(target.top - MARK_GAP, MARK_GAP);
  const width = Math.max(Math.min(target.right + MARK_GAP, screen.width - MARK_GAP) - x, 1);
  const height = Math.max(Math.min(target.bottom + MARK_GAP, screen.height - MARK_GAP) - y, 1);
  const box = { x, y, width, height, rx: 3 * MARK_GAP };
  return [svg("rect.halo", box), svg("rect.target", box)];
}

/** The part of the screen, shaped like the frame, that holds all of the target and its setting. */
function around({ screen, target }, frame) {
  if (!target) return [0, 0, screen.width, screen.height];
  const shape = frame.width / frame.height;
  const shorter = Math.min(screen.width, screen.height);
  const margin = 2 * MARGIN_SHARE * shorter;
  const width = Math.max(
    CLOSE_UP_SHARE * shorter,
    Math.min(target.right - target.left + margin, screen.width),
    Math.min(target.bottom - target.top + margin, screen.height) * shape,
  );
  const height = width / shape;
  return [
    start((target.left + target.right) / 2, width, screen.width),
    start((target.top + target.bottom) / 2, height, screen.height),
    width,
    height,
  ];
}

/** Where a span starts that is centred on `middle` as far as the screen's edges let it. */
function start(middle, span, limit) {
  if (span >= limit) return (limit - span) / 2;
  return Math.min(Math.max(middle - span / 2, 0), limit - span);
}
