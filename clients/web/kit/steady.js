// Keeps a tap from landing on an answer that has just appeared or moved under the finger.

import { button } from "./dom.js";

const HOLD_MS = 800; // Longer than it takes to notice a change and stop a thumb.
const holds = new WeakMap();

/** A button that ignores presses for a moment after the page puts it somewhere. */
export function steadyButton(classes, act, ...children) {
  let pressedEarly = false;
  const element = button(
    `${classes}.steady`,
    (event) => {
      const byPointer = event.detail > 0;
      if (!holds.has(element) && !(byPointer && pressedEarly)) act();
      pressedEarly = false;
    },
    ...children,
  );
  element.addEventListener("pointerdown", () => (pressedEarly = holds.has(element)));
  return element;
}

/** Makes a change to the page, and holds each steady button that it moved, for whatever reason. */
export function holdingMoved(change) {
  const before = places();
  change();
  for (const [element, top] of places()) {
    if (!before.has(element) || Math.abs(top - before.get(element)) > 1) hold(element);
  }
}

/** For when something that covered them goes, which a second tap would not expect. */
export function holdAll() {
  document.querySelectorAll(".steady").forEach(hold);
}

function places() {
  const elements = [...document.querySelectorAll(".steady")];
  return new Map(elements.map((element) => [element, element.getBoundingClientRect().top]));
}

function hold(element) {
  const release = () => {
    holds.delete(element);
    element.removeAttribute("aria-disabled");
  };
  clearTimeout(holds.get(element));
  holds.set(element, setTimeout(release, HOLD_MS));
  element.setAttribute("aria-disabled", true); // Unlike `disabled`, this keeps the focus.
}
