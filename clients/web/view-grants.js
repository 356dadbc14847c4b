// The forms of Allow, and what each grants in words, before it is given and after.
// A grant has a button's `label`, its sheet's `title`, `parts()` and `confirm`, and `terms(values)`.

import { h } from "./dom.js";
import { foreign } from "./text.js";
import { field } from "./view-form.js";
import { chosenScope, scopeFields, scopeName } from "./view-scope.js";
import { shortfall } from "./wording.js";

const MAX_LIMIT = 40;

/** The narrowest comes first. */
export function grantsOf(card) {
  if (card.kind === "agent") return [admission()];
  const lifts = { once, task, always };
  return card.choices.map((choice) => lifts[choice](card));
}

function admission() {
  return {
    label: "Choose access",
    title: "Let this agent in?",
    parts: scopeFields,
    confirm: "Let it in",
    terms: (values) => ({ scope: chosenScope(values) }),
  };
}

function once() {
  return {
    label: "Allow once",
    title: "Allow this step once?",
    parts: () => [],
    confirm: "Allow once",
    terms: () => ({ lift: "once" }),
  };
}

function task(card) {
  const unlimited = card.payment && " Their number and total have no limit.";
  return {
    label: "Allow for this task",
    title: "Allow for this task?",
    parts: () => [
      statement(forTask(card), " until this task ends, without asking you.", unlimited),
    ],
    confirm: "Allow for this task",
    terms: () => ({ lift: "task" }),
  };
}

function always(card) {
  const covered = () =>
    card.payment ? ["payments", inApp(card), " within these limits"] : ruled(card);
  return {
    label: ["Always allow ", foreign(card.rule), ...inApp(card)],
    title: "Always allow this?",
    parts: () => [
      statement(covered(), ", by any agent in any task, without asking you."),
      card.payment && limitFields(card),
    ],
    confirm: "Always allow",
    terms: ({ each, daily }) => ({ lift: "always", each: each?.trim(), daily: daily?.trim() }),
  };
}

function statement(covered, ...rest) {
  return h("p.grant", {}, "This allows the step above, and ", h("strong", {}, ...covered), ...rest);
}

function inApp({ app }) {
  return app ? [" in ", foreign(app)] : [];
}

function ruled(card) {
  const names = [card.rule, ...card.along].flatMap((rule) => ["” and “", foreign(rule)]);
  return ["further steps under “", ...names.slice(1), "”", ...inApp(card)];
}

function forTask(card) {
  return card.payment
    ? ["further payments of up to ", foreign(card.amount), " each", ...inApp(card)]
    : ruled(card);
}

/** Where the screen named no currency, the person has to. */
function limitFields({ currency }) {
  const hint = currency ? { inputmode: "decimal" } : { placeholder: "Like $20" };
  const attributes = { required: "", maxlength: MAX_LIMIT, enterkeyhint: "next", ...hint };
  const unit = () => (currency ? [" (", foreign(currency), ")"] : []);
  const limit = (name, label) => field(name, [label, ...unit()], attributes);
  return h("div.pair", {}, limit("each", "Limit each"), limit("daily", "Limit a day"));
}

/** What an Allow from this page still covers, whatever became of its step. */
export function grantSummary(outcome) {
  const { scope, asked, lift } = outcome.grant;
  if (scope) return h("p", {}, "Access: ", scopeName(scope));
  const standing = {
    task: () => ["Allowed for this task: ", ...forTask(outcome), "."],
    always: () => [
      "Always allowed: ",
      foreign(outcome.rule),
      ...inApp(outcome),
      outcome.payment && ", within your limits",
      ".",
    ],
  }[lift]?.();
  const short = asked !== lift && h("p", {}, h("strong", {}, shortfall(lift)));
  return [short, standing && h("p", {}, standing)];
}
