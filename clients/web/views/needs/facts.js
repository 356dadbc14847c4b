// What Pinky itself knows of a step. The card and its sheets show it alike.

import { h } from "../../kit/dom.js";
import { icon } from "../../kit/icons.js";
import { foreign, oneLine, paragraphs } from "../../kit/text.js";
import { byId } from "../../state/store.js";
import { timeLeft } from "../../words/times.js";

const LONG_AMOUNT = 12;
const URGENT_SECONDS = 15;
const FROM_FILES = ["Copying files", "Installing from the computer"];

/** Filling a credential is an errand too, though it works the screen. */
export function isErrand({ kind, rule }) {
  return kind === "errand" || (kind === "step" && rule === "Saved credentials");
}

export function facts(store, card) {
  const [newcomer, question] = [card.kind === "agent", card.kind === "question"];
  return h(
    "div.facts",
    {},
    amount(card),
    h("h3.step.clamp", {}, question ? "An agent asks you" : foreign(card.action)),
    newcomer
      ? h("p.place.muted", {}, "It can do nothing until you choose its access.")
      : h("p.place.muted.clamp", {}, place(card)),
    h(
      "p.terms",
      {},
      !question &&
        h(
          "span.chip",
          {},
          icon("shield"),
          h("span", {}, !newcomer && "Rule: ", foreign(card.rule)),
        ),
      countdown(store, card),
    ),
    isErrand(card) && card.text && particulars(card),
    card.caution &&
      h("div.caution.banner.warn", {}, icon("alert"), h("p", {}, oneLine(card.caution))),
  );
}

export function place({ kind, app, device_name }) {
  const word = kind === "errand" ? "for " : "in ";
  return [...(app ? [word, foreign(app), " "] : []), "on ", foreign(device_name)];
}

/** Never cut, since a warning may follow a long list of files. */
function particulars({ rule, text }) {
  return h(
    "div.particulars",
    {},
    h("p", {}, paragraphs(text)),
    FROM_FILES.includes(rule) && h("p.caption", {}, "Names come from the agent's files."),
  );
}

function amount({ amount, payment }) {
  if (amount) {
    const figure = h(
      amount.length > LONG_AMOUNT ? "p.amount.long" : "p.amount",
      {},
      foreign(amount),
    );
    return h("div", {}, h("p.caption", {}, "Amount Pinky read from the screen"), figure);
  }
  if (!payment) return null;
  const words = h(
    "p",
    {},
    h("strong", {}, "Amount unclear"),
    "This is a payment, but Pinky could not tell how much. Check the screen first.",
  );
  return h("div.banner.warn", {}, icon("alert"), words);
}

/** For show only: the gateway's clock decides. */
function countdown(store, { id, deadline }) {
  const words = h("span", {});
  const element = h("span.chip", { role: "timer" }, icon("clock"), words);
  function tick() {
    deadline = byId(store.state.cards, id)?.deadline ?? deadline; // It may have been extended.
    const left = deadline - Date.now();
    const seconds = Math.ceil(left / 1000);
    words.textContent = timeLeft(seconds);
    element.classList.toggle("warn", seconds <= URGENT_SECONDS);
    if (byId(store.state.cards, id)) setTimeout(tick, Math.max(left, 0) % 1000 || 1000);
  }
  tick();
  return element;
}
