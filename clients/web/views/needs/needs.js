// "Needs you": the open approvals, and the tasks that wait for a person.
// A new one joins at the end, so that it moves no other.

import { h, keyed, section } from "../../kit/dom.js";
import { emptyState } from "../../kit/list.js";
import { waitsOf } from "../../state/waits.js";
import { waiting } from "../../words/figures.js";
import { cardView } from "./card.js";
import { waitView } from "./wait.js";

export function approvalsView(app) {
  const list = h("div.cards", {});
  const empty = emptyState(
    "check",
    "Nothing needs you",
    "When an agent reaches a payment, Pinky holds it and asks you here.",
    "good",
  );
  const element = section("", "Needs you", list, empty);
  const drawCards = keyed(list, (each) => (each.phone ? waitView : cardView)(app, each));
  let known = [];

  function update({ unlocked, cards: approvals, status }) {
    const waits = unlocked ? waitsOf(status) : [];
    const place = ({ id }) => (known.includes(id) ? known.indexOf(id) : known.length);
    const cards = [...approvals, ...waits].sort((one, other) => place(one) - place(other));
    empty.hidden = cards.length > 0;
    drawCards(cards);
    if (element.isConnected && cards.some(({ id }) => !known.includes(id))) {
      // Further down the page, a card arrives out of sight.
      (scrollY > 0 ? app.notices.show : app.notices.speak)(
        `${waiting(approvals.length, waits.length)} for you.`,
      );
    }
    known = cards.map(({ id }) => id);
  }

  return { element, update };
}
