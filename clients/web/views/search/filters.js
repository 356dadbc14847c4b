// What narrows a search: a few choices behind one button.

import { button, h, redrawn, uniqueId } from "../../kit/dom.js";
import { choice } from "../../kit/form.js";
import { icon } from "../../kit/icons.js";
import { oneLine } from "../../kit/text.js";
import { isTeam } from "../../state/store.js";
import { OUTCOMES } from "../../words/history.js";

// By how many days before today they begin.
const PERIODS = [
  ["0", "Today"],
  ["6", "The last 7 days"],
  ["29", "The last 30 days"],
];

export function filtersView({ changed, opened }) {
  const menus = {
    device: menu("Phone"),
    agent: menu("Agent"),
    outcome: menu("Outcome"),
    since: menu("When"),
    gateway: menu("Gateway"),
  };
  const asked = choice({ type: "checkbox" }, false, "Only steps that asked for approval");
  const tick = asked.querySelector("input");
  const fields = Object.values(menus).map((each) => each.element);
  const element = h("div.filters.panel", { id: uniqueId(), onchange }, fields, asked);
  const badge = h("span.count", { "aria-hidden": true });
  const toggle = button(".filters-toggle", () => show(element.hidden), icon("sliders"), badge);
  toggle.setAttribute("aria-controls", element.id);

  function show(open) {
    element.hidden = !open;
    toggle.setAttribute("aria-expanded", open);
    if (open) opened();
  }

  function values() {
    const chosen = Object.entries(menus).map(([name, { select }]) => [name, select.value]);
    const { since, ...others } = Object.fromEntries(chosen.filter(([, value]) => value));
    return {
      ...others,
      ...(since && { since: midnight(since) }),
      ...(tick.checked && { asked: true }),
    };
  }

  function label() {
    const number = Object.keys(values()).length;
    badge.textContent = number || "";
    toggle.setAttribute("aria-label", `Filters${number ? `, ${number} set` : ""}`);
  }

  function onchange() {
    label();
    changed();
  }

  function clear() {
    for (const { select } of Object.values(menus)) select.value = "";
    tick.checked = false;
    show(false);
    label();
  }

  function update(state) {
    const named = (all = []) => all.map(({ id, name }) => [id, name]);
    if (!state.unlocked) clear();
    menus.device.offer(named(state.unlocked ? state.status.devices : []));
    menus.agent.offer(state.outline?.agents.map((name) => [name, name]) ?? []);
    menus.gateway.offer(named(state.outline?.gateways));
    menus.gateway.element.hidden = !isTeam(state);
  }

  menus.outcome.offer(
    Object.entries(OUTCOMES).map(([id, [name]]) => [id, id === "done" ? "Done" : name]),
  );
  menus.since.offer(PERIODS);
  clear();
  return { element, toggle, values, clear, update };
}

function midnight(daysAgo) {
  const day = new Date();
  day.setDate(day.getDate() - Number(daysAgo));
  return day.setHours(0, 0, 0, 0) / 1000;
}

function menu(label) {
  const select = h("select", { id: uniqueId() });
  const draw = redrawn(select, (options) =>
    options.map(([value, name]) => h("option", { value }, oneLine(name))),
  );

  /** What is chosen stays, though its phone has gone. */
  function offer(options) {
    const { value, selectedOptions } = select;
    const gone = value && !options.some(([each]) => each === value);
    draw([["", "Any"], ...options, ...(gone ? [[value, selectedOptions[0].text]] : [])]);
    if (select.value !== value) select.value = value;
  }

  return { element: h("div", {}, h("label", { for: select.id }, label), select), select, offer };
}
