// The frame of a screen that is opened over a tab.

import { button, h, section } from "./dom.js";
import { icon } from "./icons.js";

export function backButton(close) {
  const element = button(".back", close, icon("back"));
  element.setAttribute("aria-label", "Back");
  return element;
}

function screenFrame(title, close, ...content) {
  const element = section(".subscreen", title, h("div.column", {}, ...content));
  element.prepend(backButton(close));
  return element;
}

/** Each part is a view or a mere element. Gives the function that closes the screen. */
export function openScreen({ navigation }, title, parts, options) {
  return navigation.open(
    (close) => ({
      element: screenFrame(
        title,
        close,
        parts.map((part) => part.element ?? part),
      ),
      update: (state) => parts.forEach((part) => part.update?.(state)),
      shown: (visible) => parts.forEach((part) => part.shown?.(visible)),
    }),
    options,
  );
}

export function banner(title, words, more) {
  const text = h("p", {}, h("strong", {}, title), " ", words);
  return h("div.banner.warn", {}, icon("alert"), h("div.stack", {}, text, more));
}
