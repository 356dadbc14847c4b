// Points to what came while the person looked elsewhere, until they have seen it.

import { HOME, isHome } from "../../browser/navigation.js";
import { button, h } from "../../kit/dom.js";
import { needsOf } from "../../state/waits.js";
import { waiting } from "../../words/figures.js";

export function nudgeView({ navigation, notices }) {
  const words = h("span", {});
  const element = button(".nudge", () => navigation.go(HOME), words, h("strong", {}, "Review"));
  let [seen, told] = [[], []];

  function update(state) {
    const needs = needsOf(state);
    const ids = needs.map(({ id }) => id);
    const phones = needs.filter((each) => each.phone).length;
    if (isHome(state)) seen = told = ids;
    element.hidden = ids.every((id) => seen.includes(id));
    words.textContent = element.hidden ? "" : waiting(needs.length - phones, phones);
    if (ids.some((id) => !told.includes(id))) notices.speak(`${words.textContent} for you.`);
    told = ids;
  }

  return { element, update };
}
