// The forms of Allow, and what each grants in words, before it is given and after.
// A grant has a button's `label`, its sheet's `title`, `parts()` and `confirm`, and `terms(values)`.

import { h } from "../../kit/dom.js";
import { field } from "../../kit/form.js";
import { foreign } from "../../kit/text.js";
import { GRANTS_NOTHING, shortfall } from "../../words/verdicts.js";
import { place } from "./facts.js";
import { chosenScope, scopeFields, scopeName } from "./scope.js";

const MAX_LIMIT = 40;

/** The narrowest comes first. */
export function grantsOf(card) {
  if (card.kind === "agent") return [admission()];
  if (card.kind === "question") return [yes()];
  const lifts = { once, task, always: card.kind === "errand" ? alwaysForThisAgent : always };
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

function yes() {
  return {
    label: "Yes",
    title: "Answer yes?",
    parts: () => [h("p.grant", {}, GRANTS_NOTHING), field("note", "Note for the agent (optional)")],
    confirm: "Yes",
    terms: ({ note }) => ({ lift: "once", note }),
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

function alwaysForThisAgent(card) {
  return {
    label: "Always allow for this agent on this phone",
    title: "Always allow this?",
    parts: () => [
      statement(
        errands(card),
        ", by this agent in any task, without asking you. Other agents and phones still ask.",
      ),
    ],
    confirm: "Always allow",
    terms: () => ({ lift: "always" }),
  };
}

/** What an answer about an errand covers. The keys are the names of the built-in rules. */
function errands(card) {
  const [app, phone] = [foreign(card.app), foreign(card.device_name)];
  const covered = new Map([
    ["Phone settings", ["changing rotation, appearance, location and apps' languages on ", phone]],
    ["App logs", ["reading the logs of ", app, " on ", phone]],
    [
      "Installing from the computer",
      ["installing any build of ", app, " from the same signer on ", phone],
    ],
    ["Uninstalling", ["uninstalling ", app, " again on ", phone]],
    ["Copying files", ["copying any other files to ", phone]],
  ]);
  return covered.get(card.rule) ?? ["further requests of this kind ", ...place(card)];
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
  if (card.kind === "errand") return errands(card);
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
    always: () =>
      outcome.kind === "errand"
        ? ["Always allowed for this agent: ", ...errands(outcome), "."]
        : [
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
