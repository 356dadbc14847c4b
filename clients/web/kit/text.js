// Text that the page did not write.

import { h } from "./dom.js";

// One stray terminator would end a <bdi>'s isolation, so these go. Direction marks are harmless.
const BIDI_SCOPES = /[\u202a-\u202e\u2066-\u2069]/gu;
const BREAKS = /[\p{Cc}\p{White_Space}]+/gu;

export function oneLine(text) {
  return text.replace(BIDI_SCOPES, "").replace(BREAKS, " ");
}

/** Words from an agent, a screen or a phone, which cannot reorder or break the line they are in. */
export function foreign(text) {
  return h("bdi", {}, oneLine(text).trim());
}

/** Foreign text with its matches marked. The ranges count code points, as the gateway does. */
export function highlighted({ text, ranges }) {
  const [points, edges] = [[...text], [0, ...ranges.flat()]];
  const parts = edges.map((edge, index) => oneLine(points.slice(edge, edges[index + 1]).join("")));
  return h(
    "bdi",
    {},
    parts.map((part, index) => (index % 2 ? h("mark", {}, part) : part)),
  );
}

/** Foreign text of several lines, for an element of its own that keeps line breaks. */
export function paragraphs(text) {
  const lines = text.split(/\r\n?|[\n\u2028\u2029]/).map((line) => oneLine(line).trim());
  return lines.filter(Boolean).join("\n");
}

/** Text to be typed, where a line break or a tab is a key press and has to show. */
export function keystrokes(text) {
  return foreign(text.replace(/\r\n?|\n/g, "↵").replaceAll("\t", "⇥"));
}

/** A message from Pinky, with its `commands` set as code. */
export function prose(message) {
  return oneLine(message)
    .split("`")
    .map((part, index) => (index % 2 ? h("code", {}, part) : part));
}
