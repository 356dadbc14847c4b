// A search's hits, under their tasks. Each opens its task, at its step.

import { button, h, keyed, redrawn } from "../../kit/dom.js";
import { icon } from "../../kit/icons.js";
import { foreign, highlighted } from "../../kit/text.js";
import { approvalWords, stepTitle } from "../../words/history.js";
import { shortDay } from "../../words/times.js";
import { headline, openTask } from "../activity/task.js";

// A match in a task's name or a step's description is marked where that stands anyway.
const FIELDS = {
  summary: "Summary",
  intent: "Intent",
  typed: "Text",
  note: "Note",
  screen: "On the screen",
  amount: "Amount",
};

export function hitsView(app) {
  const element = h("ul.column.hits", { "aria-label": "Results" });
  const draw = keyed(element, (group) => groupView(app, group));
  let drawn = [];

  function update(hits, team) {
    if (hits === drawn[0] && team === drawn[1]) return;
    drawn = [hits, team];
    draw(byTask(hits), team);
  }

  return { element, update };
}

function byTask(hits) {
  const groups = new Map();
  for (const { task, step, snippet } of hits) {
    if (!groups.has(task.id)) groups.set(task.id, { id: task.id, task, steps: [] });
    if (step) groups.get(task.id).steps.push({ ...step, snippet });
    else groups.get(task.id).snippet = snippet;
  }
  return [...groups.values()];
}

function groupView(app, { id }) {
  const head = button(".task-head", () => openTask(app, id));
  const summary = h("div.found", {});
  const steps = h("div", {});
  const drawHead = redrawn(head, (task, snippet, team) => [
    ...headline(task, { team, when: shortDay, title: inPlace(snippet, "task") }),
    icon("next"),
  ]);
  const drawSummary = redrawn(summary, excerpt);
  const drawSteps = keyed(steps, ({ number }) => {
    const element = button(".hit", () => openTask(app, id, { number }));
    return { element, update: redrawn(element, stepHit) };
  });

  function update(group, team) {
    drawHead(group.task, group.snippet, team);
    drawSummary(group.snippet);
    drawSteps(group.steps);
  }

  return { element: h("li.panel", {}, head, summary, steps), update };
}

function stepHit(step) {
  const { number, snippet, approvals } = step;
  return [
    h(
      "span.words",
      {},
      h(
        "strong.clamp",
        {},
        h("span.muted", {}, `Step ${number} · `),
        inPlace(snippet, "description") ?? foreign(stepTitle(step)),
      ),
      excerpt(snippet),
      approvals.map(answer),
    ),
    icon("next"),
  ];
}

function answer(approval) {
  const { label, upshot, nobody } = approvalWords(approval);
  const by = !nobody && approval.decided_by && [" by ", foreign(approval.decided_by)];
  return h("span.muted.clamp", {}, label, by, upshot);
}

function inPlace(snippet, field) {
  return snippet?.field === field && snippet.ranges.length ? highlighted(snippet) : undefined;
}

function excerpt(snippet) {
  const label = snippet?.ranges.length && FIELDS[snippet.field];
  return label && h("span.excerpt", {}, h("span.muted", {}, `${label}: `), highlighted(snippet));
}
