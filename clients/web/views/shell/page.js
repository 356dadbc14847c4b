// The whole page: which of its parts show, its title, and where the focus goes.

import { HOME, isHome } from "../../browser/navigation.js";
import { button, h } from "../../kit/dom.js";
import { icon } from "../../kit/icons.js";
import { holdingMoved } from "../../kit/steady.js";
import { needsOf } from "../../state/waits.js";
import { activityView } from "../activity/activity.js";
import { gateOf, gateView } from "../entry/gate.js";
import { lockedView } from "../entry/locked.js";
import { approvalsView } from "../needs/needs.js";
import { offersView } from "../needs/offers.js";
import { outcomesView } from "../needs/outcomes.js";
import { phonesView } from "../phones/phones.js";
import { settingsView } from "../settings/settings.js";
import { loosenedView, problemsView } from "./alerts.js";
import { nudgeView } from "./nudge.js";
import { brand, tabsView } from "./tabs.js";

/** A place is a view that fills the page. The lock stands in for one that is not `public`. */
export function pageView(app) {
  const gate = { view: gateView(app), public: true };
  const below = column(outcomesView(app), offersView(app));
  const lock = { view: lockedView(app) };
  const tabs = {
    [HOME]: { view: approvalsView(app) },
    phones: { view: phonesView(app), public: true },
    activity: { view: activityView(app) },
    settings: { view: settingsView(app) },
  };
  const alerts = column(lostView(app), loosenedView(app));
  const problems = problemsView(); // Below the cards, so that it pushes none off the screen.
  const nudge = nudgeView(app);
  const around = [tabsView(app), nudge];
  const stage = h("div.stage", {});
  const recent = h("div.recent", {}, below.element);
  const main = h(
    "main",
    {},
    h("h1.unseen", {}, "Pinky"),
    alerts.element,
    stage,
    problems.element,
    recent,
  );
  const header = h("header", {}, brand());
  const bars = h(
    "div",
    {},
    around.map((part) => part.element),
  );
  const element = h("div.shell", {}, header, main, bars);
  alerts.element.classList.add("alerts");
  let place, moment;

  function placeFor(state) {
    const gated = Boolean(gateOf(state));
    const wanted = state.screens.at(-1) ?? tabs[state.tab];
    if (gated) return wanted.unpaired ? wanted : gate;
    return state.unlocked || wanted.public ? wanted : lock;
  }

  function draw(state) {
    const gated = Boolean(gateOf(state));
    const waiting = gated ? 0 : needsOf(state).length;
    const [before, now] = [place, placeFor(state)];
    place = now;
    document.title = waiting ? `(${waiting}) Pinky` : "Pinky";
    bars.hidden = alerts.element.hidden = gated;
    problems.element.hidden = gated || state.screens.length > 0;
    recent.hidden = gated || !isHome(state);
    header.hidden = now !== gate && now !== lock;
    element.classList.toggle("gated", gated);
    element.classList.toggle("full", Boolean(now.full));
    if (before !== now) {
      if (before) before.scroll = scrollY;
      stage.replaceChildren(now.view.element);
      (now.full ? now.view.element : bars).append(nudge.element); // A full screen places it.
    }
    // Those out of sight keep up too, so that what a lock hides is gone from them.
    const places = new Set([gate, lock, ...Object.values(tabs), ...state.screens]);
    for (const each of places) if (state.status || each === now) each.view.update(state);
    if (state.status) for (const part of [alerts, problems, below, ...around]) part.update(state);
    if (before !== now) {
      scrollTo(0, now.scroll ?? 0);
      before?.view.shown?.(false);
      now.view.shown?.(true);
    }
  }

  function update(state) {
    const [focused, placeBefore, momentBefore] = [document.activeElement, place, moment];
    const home = focused.closest("section")?.querySelector("h2");
    holdingMoved(() => draw(state));
    moment = gateOf(state)?.kind ?? (place === lock && state.connection);
    // News never takes the focus. It moves only with the place, or when its element is gone.
    if (place !== placeBefore || moment !== momentBefore) focusPlace();
    else if (!isShown(focused)) focusFirst([home], main.querySelectorAll("h2"));
  }

  function focusPlace() {
    const fields = place === lock ? stage.querySelectorAll("input") : [];
    focusFirst(fields, stage.querySelectorAll("h2"));
  }

  // A dialog gives the focus back to the button that opened it, which may have gone with its card.
  const rescueFocus = () =>
    element.contains(document.activeElement) || focusFirst(main.querySelectorAll("h2"));
  document.addEventListener("close", rescueFocus, { capture: true });

  return { element, update };
}

function column(...parts) {
  const element = h(
    "div.column",
    {},
    parts.map((part) => part.element),
  );
  return { element, update: (state) => parts.forEach((part) => part.update(state)) };
}

function isShown(element) {
  return element?.getClientRects().length > 0;
}

function focusFirst(...choices) {
  const elements = choices.flatMap((each) => [...each]);
  const [left, top] = [scrollX, scrollY];
  elements.find(isShown)?.focus({ preventScroll: true });
  if (scrollY !== top) scrollTo(left, top); // Browsers on Android ignore that option.
}

function lostView({ gateway }) {
  const element = h(
    "div.banner.warn",
    { role: "alert" },
    icon("alert"),
    h(
      "p",
      {},
      h("strong", {}, "Connection lost. Reconnecting…"),
      "No held step is sent without an Allow.",
    ),
    button(".small", () => gateway.connect(), "Retry"),
  );
  return { element, update: (state) => (element.hidden = state.connection !== "lost") };
}
