// The lists that settings are made of.

import { Lost, Problem } from "../gateway/problems.js";
import { button, h, redrawn } from "./dom.js";
import { icon } from "./icons.js";
import { prose } from "./text.js";

export function list(...rows) {
  return h("ul.menu.panel", {}, ...rows);
}

function words({ symbol, tone = "calm", title, detail }) {
  return [
    symbol && h(`span.emblem.${tone}`, {}, icon(symbol)),
    h("span.words", {}, h("strong", {}, title), " ", detail && h("span.muted", {}, detail)),
  ];
}

/** A row that tells something, with perhaps a button at its end. */
export function row(about, action) {
  return h("li.entry", {}, words(about), action);
}

/** A row that is a button as a whole. */
export function link(about, onclick) {
  const classes = about.danger ? ".entry.danger" : ".entry";
  return h("li", {}, button(classes, onclick, words(about), about.symbol && icon("next")));
}

/** A small button among others of the same label, which a screen reader tells apart by `what`. */
export function action(label, what, onclick, classes = "") {
  const element = button(`.small${classes}`, onclick, label);
  element.setAttribute("aria-label", `${label} ${what}`);
  return element;
}

/** Stands in for a list that has nothing in it. */
export function emptyState(symbol, title, words, tone = "calm") {
  return h(
    "div.empty.panel",
    {},
    h(`span.emblem.${tone}`, {}, icon(symbol)),
    h("h3", {}, title),
    h("p.muted", {}, words),
  );
}

export function hint(...text) {
  return h("p.footnote.muted", {}, ...text);
}

/** A view of what `method` answers. It asks whenever it comes into sight, and at each `reload()`. */
export function fetchedView({ store, gateway }, method, drawAnswer, paramsOf) {
  const element = h("div.column", {});
  const draw = redrawn(element, ({ answer, problem }) => {
    if (answer) return drawAnswer(answer);
    if (problem) return h("p.problem", { role: "alert" }, prose(problem));
    return h("p.waiting.muted", { role: "status" }, "Loading…");
  });

  async function reload() {
    if (!store.state.unlocked) return;
    try {
      const answer = await gateway.call(method, paramsOf?.());
      const focused = element.contains(document.activeElement);
      draw({ answer });
      if (focused && !element.contains(document.activeElement)) {
        element.closest("section")?.querySelector("h2").focus();
      }
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      if (!(error instanceof Lost)) draw({ problem: error.message });
    }
  }

  return {
    element,
    reload,
    update: ({ unlocked }) => unlocked || draw({}),
    shown: (visible) => visible && reload(),
  };
}
