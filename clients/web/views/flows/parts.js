// A flow's parameters and steps, whether it is saved or a draft.

import { h } from "../../kit/dom.js";
import { list, row } from "../../kit/list.js";
import { foreign, oneLine } from "../../kit/text.js";

// By the key with which a step begins in its file.
const VERBS = {
  launch: "Open",
  tap: "Tap",
  long_press: "Hold",
  type: "Type",
  fill: "Fill in",
  key: "Press",
  scroll: "Scroll",
  swipe: "Swipe",
  drag: "Drag",
  pinch: "Zoom by",
  pick: "Pick",
  dismiss: "Close an overlay:",
  wait_for: "Wait for",
  expect: "Check for",
  hand_off: "Hand to a person:",
  ask: "Ask:",
};

/** A flow's text, with each `${parameter}` set apart. */
export function templated(text) {
  const parts = oneLine(text).split(/\$\{ ?([\p{L}\p{N}_]+) ?\}/u);
  return h(
    "bdi",
    {},
    parts.map((part, index) => (index % 2 ? h("var", {}, part) : part)),
  );
}

function stepWords(text) {
  const [, key, rest] = text.match(/^(\w+): (.*)/s) ?? [];
  return VERBS[key] ? [h("strong", {}, VERBS[key]), " ", templated(rest)] : templated(text);
}

function titled(title, ...content) {
  return h("div.minor", {}, h("h3", {}, title), content);
}

/** `actionFor(name)` may give a button for a parameter's row. */
export function flowParts({ parameters, steps }, actionFor) {
  const rows = parameters.map(({ name, default: usual, about }) => {
    const value = usual === null ? "Asked for at each run" : foreign(usual || "Empty");
    const detail = [value, ...(about ? [" · ", foreign(about)] : [])];
    return row({ title: foreign(name), detail }, actionFor?.(name));
  });
  const lines = steps.map(({ text }) => h("li", {}, stepWords(text)));
  return [
    rows.length > 0 && titled("Parameters", list(rows)),
    lines.length > 0 && titled("Steps", h("ol.steps.panel", { "aria-label": "Steps" }, lines)),
  ];
}
