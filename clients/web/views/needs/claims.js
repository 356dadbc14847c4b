// The box on a card that holds everything its agent, or a person's flow, wrote.

import { button, h, uniqueId } from "../../kit/dom.js";
import { paragraphs } from "../../kit/text.js";

/** An agent's question away from its card, and still marked as the agent's. */
export function quoted(question) {
  return h(
    "div.claims",
    {},
    h("p.caption", {}, "The agent asked"),
    h("p.written.clamp", {}, paragraphs(question)),
  );
}

/** Each entry is a term and its description. "Show all" uncuts every long text of the card. */
export function claimsBox(card, startedBy, entries) {
  const author = startedBy === "person" ? "flow" : "agent";
  const caption = h("p.caption", { id: uniqueId() }, `The ${author}'s words, not verified`);
  const more = button(".link", toggle);
  const element = h(
    "div.claims",
    { role: "group", "aria-labelledby": caption.id },
    h("div.row", {}, caption, more),
    h("dl", {}, ...entries),
  );

  function toggle() {
    card.classList.toggle("whole");
    label();
  }

  function label() {
    more.textContent = card.matches(".whole") ? "Show less" : "Show all";
  }

  // Long text is cut so that it displaces nothing. Only then is there more to show.
  label();
  more.hidden = true;
  new ResizeObserver(() => {
    const cut = (each) => each.scrollHeight > each.clientHeight + 2;
    more.hidden = !card.matches(".whole") && ![...card.querySelectorAll(".clamp")].some(cut);
  }).observe(element.querySelector("dl"));

  return element;
}
