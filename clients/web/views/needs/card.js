// One open approval: Pinky's facts, the agent's words, the screen, and the answers.

import { button, h, uniqueId } from "../../kit/dom.js";
import { icon } from "../../kit/icons.js";
import { foreign, keystrokes, oneLine, paragraphs } from "../../kit/text.js";
import { byId, may } from "../../state/store.js";
import { count } from "../../words/figures.js";
import { WATCHING } from "../../words/people.js";
import { GRANTS_NOTHING, RECORDINGS } from "../../words/verdicts.js";
import { openTask } from "../activity/task.js";
import { answers } from "./answers.js";
import { claimsBox } from "./claims.js";
import { facts, isErrand } from "./facts.js";
import { screenshotView } from "./screenshot.js";

export function cardView(app, card) {
  const screenshot = card.kind === "step" ? screenshotView(app, card) : {};
  const known = facts(app.store, card);
  const step = known.querySelector("h3");
  step.id = uniqueId();
  const element = h(
    "article.card.panel",
    { "aria-labelledby": step.id },
    screenshot.element,
    card.kind === "errand" && card.rule === RECORDINGS && preview(app, card),
    card.kind === "question" && h("p.grant", {}, GRANTS_NOTHING),
    may(app.store.state, "answer") ? answers(app, card) : h("p.watching.muted", {}, WATCHING),
  );
  element.prepend(known, claimsBox(element, card.started_by, claims(card)));
  return { element, update: screenshot.update };
}

/** The card is withdrawn when its task ends, so that is the one that the phone has. */
function preview(app, { device }) {
  function open() {
    const task = byId(app.store.state.status.devices, device)?.task;
    if (task) openTask(app, task.id);
  }
  return button(".small", open, icon("play"), "Watch it first");
}

function claims(card) {
  const { kind, intent, task, agent, text } = card;
  const entry = (name, words) => [h("dt", {}, name), h("dd.clamp", {}, words)];
  const source = [entry("Task", foreign(task)), entry("Agent", foreign(agent))];
  if (kind === "question") return [question(intent), text && details(text), ...source];
  return [
    kind !== "agent" &&
      entry("Intent", intent ? foreign(intent) : h("span.muted", {}, "None given")),
    ...source,
    text && !isErrand(card) && typed(text),
  ];
}

/** Never cut, since its last words could change what a Yes means. */
function question(text) {
  return [h("dt.unseen", {}, "Question"), h("dd.question.written", {}, oneLine(text).trim())];
}

function details(text) {
  return [h("dt.details", {}, "Details"), h("dd.details.written.clamp", {}, paragraphs(text))];
}

/** The length says how much there is, however little of it shows. */
function typed(text) {
  return [
    h("dt.typed", {}, `Would type ${count([...text].length, "character")}`),
    h("dd.typed.clamp", {}, keystrokes(text)),
  ];
}
