// One open approval: Pinky's facts, the agent's words, the screen, and the answers.

import { button, h, uniqueId } from "./dom.js";
import { byId } from "./state.js";
import { steadyButton } from "./steady.js";
import { foreign } from "./text.js";
import { connectionLost, showSheet } from "./view-dialog.js";
import { facts } from "./view-facts.js";
import { field, passphraseField } from "./view-form.js";
import { outcomeSummary } from "./view-outcomes.js";
import { screenshotView } from "./view-screenshot.js";

export function cardView(app, card) {
  const screenshot = screenshotView(app, card);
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

function claims({ intent, task, agent }, more) {
  const entry = (name, words) => [h("dt", {}, name), h("dd.clamp", {}, words)];
  const caption = h("p.caption", { id: uniqueId() }, "The agent's words, not verified");
  return h(
    "div.claims",
    { role: "group", "aria-labelledby": caption.id },
    h("div.row", {}, caption, more),
    h(
      "dl",
      {},
      entry("Intent", intent ? foreign(intent) : h("span.muted", {}, "None given")),
      entry("Task", foreign(task)),
      entry("Agent", foreign(agent)),
    ),
  );
}

/** Every answer closes over this card's id, and so can reach no other. */
function answers({ store, gateway, notices }, card) {
  const ask = (question) =>
    showSheet(store, {
      about: facts(card),
      obstacle: (state) => whyClosed(state, card.id),
      ...question,
    });
  const allow = () =>
    ask({
      title: "Allow this step once?",
      field: passphraseField(),
      confirm: "Allow once",
      submit: (passphrase) => gateway.allow(card.id, passphrase),
    });
  const denyWithNote = () =>
    ask({
      title: "Deny this step?",
      field: field("Note for the agent", { placeholder: "Why, or what to do instead" }),
      confirm: "Deny",
      submit: (note) => gateway.deny(card.id, note),
    });
  const deny = () => {
    if (!byId(store.state.cards, card.id).answeredHere) notices.report(gateway.deny(card.id));
  };
  return h(
    "div.answers",
    {},
    h(
      "div.buttons",
      {},
      steadyButton("", deny, "Deny"),
      steadyButton(".primary", allow, "Allow once"),
    ),
    steadyButton(".link", denyWithNote, "Deny with a note"),
  );
}

function whyClosed(state, id) {
  if (byId(state.cards, id)) return null;
  const outcome = byId(state.outcomes, id);
  if (outcome) return outcomeSummary(outcome, state.unlocked);
  return state.unlocked ? "That approval no longer waits." : connectionLost();
}
