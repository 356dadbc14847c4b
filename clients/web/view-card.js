// One open approval: Pinky's facts, the agent's words, the screen, and the answers.

import { button, h, uniqueId } from "./dom.js";
import { foreign, keystrokes } from "./text.js";
import { answers } from "./view-answers.js";
import { facts } from "./view-facts.js";
import { screenshotView } from "./view-screenshot.js";
import { count } from "./wording.js";

export function cardView(app, card) {
  const screenshot = card.kind === "step" ? screenshotView(app, card) : {};
  const known = facts(card);
  const step = known.querySelector("h3");
  step.id = uniqueId();
  const more = button(".link", toggle, "Show all");
  const element = h(
    "article.card.panel",
    { "aria-labelledby": step.id },
    known,
    claims(card, more),
    screenshot.element,
    answers(app, card),
  );

  function toggle() {
    more.textContent = element.classList.toggle("whole") ? "Show less" : "Show all";
  }

  // Long text is cut so that it displaces nothing. Only then is there more to show.
  more.hidden = true;
  new ResizeObserver(() => {
    const cut = (each) => each.scrollHeight > each.clientHeight + 2;
    more.hidden = !element.matches(".whole") && ![...element.querySelectorAll(".clamp")].some(cut);
  }).observe(known);

  return { element, update: screenshot.update };
}

function claims({ kind, intent, task, agent, text }, more) {
  const entry = (name, words) => [h("dt", {}, name), h("dd.clamp", {}, words)];
  const caption = h("p.caption", { id: uniqueId() }, "The agent's words, not verified");
  return h(
    "div.claims",
    { role: "group", "aria-labelledby": caption.id },
    h("div.row", {}, caption, more),
    h(
      "dl",
      {},
      kind === "step" &&
        entry("Intent", intent ? foreign(intent) : h("span.muted", {}, "None given")),
      entry("Task", foreign(task)),
      entry("Agent", foreign(agent)),
      text && typed(text),
    ),
  );
}

/** The length says how much there is, however little of it shows. */
function typed(text) {
  return [
    h("dt.typed", {}, `Would type ${count([...text].length, "character")}`),
    h("dd.typed.clamp", {}, keystrokes(text)),
  ];
}
