// The phones, what runs on each, and the ways to halt it or take it over.

import { button, h, keyed, redrawn, section } from "../../kit/dom.js";
import { icon } from "../../kit/icons.js";
import { foreign, prose } from "../../kit/text.js";
import { isMe, may } from "../../state/store.js";
import { count, stopped } from "../../words/figures.js";
import { GOES_ON, MODES, phoneAdvice, phoneState } from "../../words/phones.js";
import { openFlows } from "../flows/flows.js";
import {
  askConnect,
  askHandBack,
  askResume,
  askSharing,
  askTakeOver,
  takeOverAndWatch,
} from "./handling.js";
import { vitalsView } from "./vitals.js";

export function phonesView(app) {
  const list = h("ul.column", {});
  const advice = h(
    "span",
    {},
    " Plug one into the gateway's machine. Android needs USB debugging.",
  );
  const none = h("p.none.panel.muted", {}, "No phone is in reach.", advice);
  const flows = button(".small.to-flows", () => openFlows(app), icon("flow"), "Flows");
  const element = section(".phones", "Phones", flows, list, none);
  const drawRows = keyed(list, (phone) => phoneRow(app, phone));

  function update(state) {
    const { status, connection } = state;
    const live = connection === "open";
    element.classList.toggle("outdated", !live);
    list.hidden = !status.devices.length;
    none.hidden = !list.hidden;
    advice.hidden = status.problems.length > 0; // A cable may not be what is missing.
    drawRows(status.devices, live, state);
  }

  return { element, update };
}

function phoneRow(app, first) {
  const { gateway, notices } = app;
  let phone = first;
  const pause = button(".small", () =>
    phone.paused ? askResume(app, phone.id) : notices.report(gateway.pause(phone.id)),
  );
  const pass = button(".small", () => passing(phone).ask(app, phone.id));
  const keep = button(".small", () => askTakeOver(app, phone.id), "Keep it");
  const sharing = button(".link.sharing", () => askSharing(app, phone.id));
  const stop = button(
    ".small.danger",
    () => notices.report(gateway.stop(phone.id), stopped),
    "Stop",
  );
  const watch = button(".open", () => app.watch(phone.id));
  const title = h("h3", {}, watch);
  const drawTitle = redrawn(watch, (name, { label, tone }) => [
    h("span.emblem", {}, icon("phone")),
    h("span.clamp", {}, foreign(name)),
    h(`span.chip.state.${tone}`, {}, label),
    h("span.unseen", {}, "Show its screen"),
    icon("next"),
  ]);
  const about = h("div.about", {});
  const fallbacks = fallbacksView();
  const vitals = vitalsView(app, phone.id);
  const controls = h("div.buttons", { role: "group" }, pause, keep, pass, stop);
  const drawAbout = redrawn(about, describe);

  function update(latest, live, state) {
    const mine = isMe(state, latest.taken_over_by);
    if (mine && latest.taken_over_by && !phone.taken_over_by) {
      notices.speak(`You're in control of ${latest.name}.`);
    }
    phone = latest;
    drawTitle(phone.name, live ? phoneState(phone, mine) : { label: "Unknown", tone: "calm" });
    drawAbout(phone, live);
    controls.hidden = !may(state, "answer");
    fallbacks.update(live ? phone.fallbacks : []);
    vitals.update(phone, state);
    controls.setAttribute("aria-label", phone.name);
    // Hand back ends a pause too, and Resume would end the takeover.
    pause.textContent = phone.paused ? "Resume" : "Pause";
    pause.disabled = !live || (phone.paused && phone.handed_over);
    pause.hidden = live && phone.yielded;
    keep.hidden = !pause.hidden;
    sharing.hidden = !live || !may(state, "manage");
    sharing.textContent = `Shared mode: ${phone.shared ? "on" : "off"}`;
    pass.textContent = passing(phone).label;
    pass.disabled = !live || !passing(phone).possible;
    pass.hidden = phone.state === "disconnected" && !may(state, "manage");
    stop.disabled = !live || !phone.task;
  }

  const parts = [title, about, vitals.element, fallbacks.element, sharing, controls];
  const element = h("li.phone.panel", {}, parts);
  return { element, update };
}

/** The one way in which the phone can change hands just now. */
function passing({ state, handed_over }) {
  if (state === "disconnected") return { label: "Connect", ask: askConnect, possible: true };
  if (handed_over) return { label: "Hand back", ask: askHandBack, possible: true };
  return { label: "Take over", ask: takeOverAndWatch, possible: state === "ready" };
}

function fallbacksView() {
  const summary = h("summary", {});
  const list = h("ul", {});
  const element = h("details.fallbacks.muted", {}, summary, list);
  const draw = redrawn(list, (all) => all.map((each) => h("li", {}, prose(each))));

  function update(fallbacks) {
    element.hidden = !fallbacks.length;
    summary.textContent = `${count(fallbacks.length, "fallback")} in use`;
    draw(fallbacks);
  }

  return { element, update };
}

function bounds({ mode, task_apps: apps, task, background, in_background }) {
  const chip = (symbol, ...words) => h("span.chip", {}, icon(symbol), h("span", {}, ...words));
  const chips = [
    MODES[mode] && chip("shield", MODES[mode]),
    apps?.length &&
      chip("shield", "Task's apps: ", apps.flatMap((app) => [", ", foreign(app)]).slice(1)),
    // A task may have fallen back to the phone's own screen.
    (task ? in_background : background) && chip("layers", "Background mode"),
  ].filter(Boolean);
  return chips.length > 0 && h("p.terms", {}, chips);
}

function describe(phone, live) {
  const { task, taken_over_by, yielded, backend, backend_reason } = phone;
  const advice = phoneAdvice(phone);
  return [
    bounds(phone),
    advice && h("p.muted", {}, prose(advice)),
    live &&
      backend_reason &&
      h("p.muted", {}, h("strong", {}, backend), ": ", prose(backend_reason)),
    live && yielded && h("p", {}, h("strong", {}, "In use by hand. "), GOES_ON),
    live &&
      taken_over_by &&
      !yielded &&
      h("p.muted.clamp.taker", {}, "Taken over by: ", foreign(taken_over_by)),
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
