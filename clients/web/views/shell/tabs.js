// The bar under the thumb, which is a sidebar on a wide screen: the tabs, and Stop all.

import { HOME } from "../../browser/navigation.js";
import { button, h } from "../../kit/dom.js";
import { icon } from "../../kit/icons.js";
import { may } from "../../state/store.js";
import { needsOf } from "../../state/waits.js";
import { stopped } from "../../words/figures.js";

const TABS = [
  [HOME, "Needs you", "inbox"],
  ["phones", "Phones", "phone"],
  ["activity", "Activity", "clock"],
  ["settings", "Settings", "sliders"],
];

export function brand() {
  return h("p.brand", { "aria-hidden": true }, h("img", { src: "icon.svg", alt: "" }), "Pinky");
}

export function tabsView({ gateway, navigation, notices }) {
  const badge = h("span.count", { "aria-hidden": true });
  const tabs = new Map(
    TABS.map(([id, name, symbol]) => {
      const picture = h("span.symbol", {}, icon(symbol));
      return [
        id,
        button(".tab", () => navigation.go(id), picture, name, id === HOME && [" ", badge]),
      ];
    }),
  );
  const stopAll = button(
    ".tab.stop-all",
    () => notices.report(gateway.stopAll(), stopped),
    h("span.symbol", {}, icon("stop")),
    "Stop all",
  );
  const element = h("nav.tabs", { "aria-label": "Main" }, brand(), [...tabs.values()], stopAll);

  function update(state) {
    const number = needsOf(state).length;
    badge.textContent = number || "";
    tabs.get(HOME).setAttribute("aria-label", `Needs you${number ? `, ${number} waiting` : ""}`);
    for (const [id, tab] of tabs) tab.setAttribute("aria-current", id === state.tab && "page");
    stopAll.hidden = !may(state, "answer");
    stopAll.disabled = state.connection !== "open";
  }

  return { element, update };
}
