// A card's buttons. Every answer closes over its card's id, and so can reach no other.

import { connectionLost, showSheet } from "../../kit/dialog.js";
import { button, h } from "../../kit/dom.js";
import { field } from "../../kit/form.js";
import { icon } from "../../kit/icons.js";
import { holdingMoved, steadyButton } from "../../kit/steady.js";
import { byId } from "../../state/store.js";
import { shortfall } from "../../words/verdicts.js";
import { takeOverAndWatch } from "../phones/handling.js";
import { quoted } from "./claims.js";
import { facts } from "./facts.js";
import { grantsOf } from "./grants.js";
import { outcomeSummary } from "./outcomes.js";

const DENIALS = {
  step: "Deny this step?",
  agent: "Deny this agent?",
  errand: "Deny this request?",
  question: "Answer no?",
};

export function answers(app, card) {
  const { store, gateway, notices, prove } = app;
  const isQuestion = card.kind === "question";
  const no = isQuestion ? "No" : "Deny";
  const aboutCard = () => ({
    about: isQuestion ? quoted(card.intent) : facts(store, card),
    obstacle: (state) => whyClosed(state, card.id),
  });

  function allow({ title, confirm, parts, terms }) {
    async function submit(proof, values) {
      const asked = terms(values);
      const lift = await gateway.allow(card.id, proof, asked);
      if (asked.lift && asked.lift !== lift) notices.show(shortfall(lift));
    }
    const fields = parts();
    prove({ ...aboutCard(), title, confirm, fields, plain: !fields.length, submit });
  }

  const denyWithNote = () =>
    showSheet(app, {
      ...aboutCard(),
      title: DENIALS[card.kind],
      fields: [field("note", "Note for the agent", { placeholder: "Why, or what to do instead" })],
      confirm: no,
      submit: ({ note }) => gateway.deny(card.id, note),
    });
  const deny = () => {
    if (!byId(store.state.cards, card.id).answeredHere) notices.report(gateway.deny(card.id));
  };
  const takeOver = () => takeOverAndWatch(app, card.device, aboutCard().obstacle);
  const offer = (classes, grant) =>
    steadyButton(classes, () => allow(grant), h("span.clamp", {}, grant.label));
  const [first, ...further] = grantsOf(card);
  return h(
    "div.answers",
    {},
    h("div.buttons", {}, steadyButton("", deny, no), offer(".primary", first)),
    isQuestion
      ? steadyButton(".link", denyWithNote, "No, with a note")
      : moreOptions([
          ...further.map((grant) => offer("", grant)),
          card.kind === "step" && steadyButton("", takeOver, "Take over"),
          steadyButton("", denyWithNote, "Deny with a note"),
        ]),
  );
}

function moreOptions(buttons) {
  const options = h("div.options", { hidden: "" }, buttons);
  const more = button(".link", () => holdingMoved(toggle), "More options", icon("chevron"));
  more.setAttribute("aria-expanded", false);

  function toggle() {
    options.hidden = !options.hidden;
    more.setAttribute("aria-expanded", !options.hidden);
    options.scrollIntoView({ block: "nearest" });
  }

  return [more, options];
}

function whyClosed(state, id) {
  if (byId(state.cards, id)) return null;
  const outcome = byId(state.outcomes, id);
  if (outcome) return outcomeSummary(outcome, state.unlocked);
  return state.unlocked ? "That approval no longer waits." : connectionLost();
}
