// One step of a task: what it did, who decided, and its screenshots.

import { h, redrawn } from "../../kit/dom.js";
import { icon } from "../../kit/icons.js";
import { foreign, keystrokes, oneLine } from "../../kit/text.js";
import { approvalWords, stepStatus, stepTitle } from "../../words/history.js";
import { shotsView } from "./shots.js";

const LONGEST_RESULT = 2000;

export function stepRow(app) {
  const words = h("div.step-words", {});
  const decisions = h("div.decisions", {});
  const call = h("div.call", {});
  const shots = shotsView(app);
  const drawWords = redrawn(words, account);
  const drawDecisions = redrawn(decisions, decisionsOf);
  const drawCall = redrawn(call, (step) => step && toolCall(step));
  const element = h("li", { tabindex: -1 }, words, shots.element, decisions, call);

  /** `marked` is the number of the step that was sought, or that plays. */
  function update(step, { running, showCalls, marked }) {
    element.setAttribute("aria-current", step.number === marked && "step");
    drawWords(step, running);
    drawDecisions(step.standing, step.approvals);
    drawCall(showCalls && step);
    shots.update(step);
  }

  return { element, update };
}

function account(step, running) {
  const status = stepStatus(step, running);
  const typed = typeof step.arguments.text === "string" && step.arguments.text;
  const ofFlow = "run" in step.arguments; // No tool takes that from an agent.
  const mismatch = ofFlow && step.status === "not_found" && step.result.split("\n")[0];
  return [
    h("span.number", { "aria-hidden": true }, String(step.number)),
    h("p.clamp.step-title", {}, foreign(stepTitle(step))),
    typed && h("p.clamp", {}, h("span.muted", {}, "Text: "), keystrokes(typed)),
    step.intent &&
      h(
        "p.muted.clamp",
        {},
        ofFlow ? foreign(step.intent) : ["Agent: ", h("i", {}, foreign(step.intent))],
      ),
    status && h("p", {}, h(`span.chip.${status.tone}`, {}, status.label)),
    mismatch && h("p.muted.clamp", {}, foreign(mismatch.replace(/^not_found /, ""))),
  ];
}

function decisionsOf(standing, approvals) {
  return [standing && decision("shield", h("p", {}, foreign(standing))), ...approvals.map(answer)];
}

function answer(approval) {
  const { label, upshot, icon: symbol, nobody } = approvalWords(approval);
  const { rule, amount, decided_by, note } = approval;
  return decision(
    symbol,
    h(
      "p",
      {},
      h("strong", {}, label),
      !nobody && decided_by && [" by ", foreign(decided_by)],
      upshot,
    ),
    h("p.muted", {}, foreign(rule), amount && [" · ", foreign(amount)]),
    note && h("p.muted.clamp", {}, "Note: ", foreign(note)),
  );
}

function decision(symbol, ...lines) {
  return h("div.decision", {}, icon(symbol), h("div", {}, lines));
}

function toolCall({ tool, arguments: given, status, result }) {
  const shortened = result.length > LONGEST_RESULT ? `${result.slice(0, LONGEST_RESULT)}…` : result;
  const lines = [`${tool} ${JSON.stringify(given)}`, status, ...shortened.split("\n")];
  return h("pre", { tabindex: 0 }, lines.map(oneLine).join("\n").trim());
}
