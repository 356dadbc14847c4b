// "Recent": what became of the approvals that closed while this page watched.

import { isHome } from "../../browser/navigation.js";
import { h, keyed, redrawn, section } from "../../kit/dom.js";
import { icon } from "../../kit/icons.js";
import { foreign, prose } from "../../kit/text.js";
import { verdict } from "../../words/verdicts.js";
import { quoted } from "./claims.js";
import { place } from "./facts.js";
import { grantSummary } from "./grants.js";

export function outcomesView({ notices }) {
  const list = h("ul.rows.panel", {});
  const element = section(".minor", "Recent", list);
  const drawRows = keyed(list, () => outcomeRow(notices));

  function update(state) {
    element.hidden = !state.outcomes.length;
    drawRows(state.outcomes, state);
  }

  return { element, update };
}

function outcomeRow(notices) {
  const element = h("li", {});
  const draw = redrawn(element, outcomeSummary);
  let told;

  function update(outcome, state) {
    draw(outcome, state.unlocked);
    const { title } = verdict(outcome);
    if (title === told) return;
    const old = outcome.missed && !told;
    told = title;
    if (old) return;
    // Open cards push this list out of sight.
    (state.cards.length || !isHome(state) ? notices.show : notices.speak)(`${title}.`);
  }

  return { element, update };
}

/** A locked page shows nothing that came from a screen. */
export function outcomeSummary(outcome, unlocked) {
  const { title, detail, tone, icon: symbol } = verdict(outcome);
  const { kind, amount, action, question, decided_by, answeredHere } = outcome;
  return h(
    "div.outcome",
    {},
    h(`div.emblem.${tone}`, {}, icon(symbol)),
    h(
      "div",
      {},
      h(
        "p.row",
        {},
        h("strong", {}, title),
        unlocked && amount && h("span.sum", {}, foreign(amount)),
      ),
      h("p", {}, prose(detail)),
      unlocked && outcome.grant && grantSummary(outcome),
      decided_by && !answeredHere && h("p.clamp", {}, "Answered elsewhere: ", foreign(decided_by)),
      unlocked && (question ? quoted(question) : h("p.muted.clamp", {}, foreign(action))),
      unlocked && kind !== "agent" && h("p.muted.clamp", {}, place(outcome)),
    ),
  );
}
