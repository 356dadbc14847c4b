// The phones, what runs on each, and the ways to halt it.

import { button, h, keyed, redrawn, section } from "./dom.js";
import { icon } from "./icons.js";
import { foreign, prose } from "./text.js";
import { connectionLost, showSheet } from "./view-dialog.js";
import { passphraseField } from "./view-form.js";
import { MODES, phoneState, stopped } from "./wording.js";

export function phonesView(app) {
  const list = h("ul.rows.panel", {});
  const advice = h("span", {}, " Plug one into the gateway's machine, with USB debugging on.");
  const none = h("p.none.panel.muted", {}, "No phone is in reach.", advice);
  const element = section(".phones", "Phones", list, none);
  const drawRows = keyed(list, (phone) => phoneRow(app, phone));

  function update({ status, connection }) {
    const live = connection === "open";
    element.classList.toggle("outdated", !live);
    list.hidden = !status.devices.length;
    none.hidden = !list.hidden;
    advice.hidden = status.problems.length > 0; // A cable may not be what is missing.
    drawRows(status.devices, live);
  }

  return { element, update };
}

function phoneRow({ store, gateway, notices }, first) {
  let phone = first;
  const pause = button(".small", () =>
    phone.paused ? resume() : notices.report(gateway.pause(phone.id)),
  );
  const stop = button(
    ".small.danger",
    () => notices.report(gateway.stop(phone.id), stopped),
    "Stop",
  );
  const about = h("div.about", {});
  const controls = h("div.buttons", { role: "group" }, pause, stop);
  const drawAbout = redrawn(about, describe);

  function resume() {
    showSheet(store, {
      title: "Resume this phone?",
      about: h("p.muted", {}, "Agents will be able to use ", foreign(phone.name), " again."),
      field: passphraseField(),
      confirm: "Resume",
      submit: ({ passphrase }) => gateway.resume(phone.id, passphrase),
      obstacle: (state) => state.connection !== "open" && connectionLost(),
    });
  }

  function update(latest, live) {
    phone = latest;
    drawAbout(phone, live);
    controls.setAttribute("aria-label", phone.name);
    pause.textContent = phone.paused ? "Resume" : "Pause";
    pause.disabled = !live;
    stop.disabled = !live || !phone.task;
  }

  return { element: h("li.phone", {}, about, controls), update };
}

function bounds({ mode, task_apps: apps }) {
  const chip = (...words) => h("span.chip", {}, icon("shield"), h("span", {}, ...words));
  const chips = [
    MODES[mode] && chip(MODES[mode]),
    apps?.length && chip("Task's apps: ", apps.flatMap((app) => [", ", foreign(app)]).slice(1)),
  ].filter(Boolean);
  return chips.length > 0 && h("p.terms", {}, chips);
}

function describe(phone, live) {
  const { label, tone } = live ? phoneState(phone) : { label: "Unknown", tone: "calm" };
  const { name, advice, task } = phone;
  return [
    h(
      "div.row",
      {},
      icon("phone"),
      h("h3.clamp", {}, foreign(name)),
      h(`span.chip.state.${tone}`, {}, label),
    ),
    bounds(phone),
    advice && h("p.muted", {}, prose(advice)),
    task &&
      h(
        "dl.claims",
        {},
        h("dt", {}, "Task"),
        h("dd.clamp", {}, foreign(task.task)),
        h("dt", {}, "Agent"),
        h("dd.clamp", {}, foreign(task.agent)),
      ),
  ];
}
