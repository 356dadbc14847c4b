// How flows are getting on, phone by phone: the newest run, and each that was seen under way.

import { HOME } from "../../browser/navigation.js";
import { button, h, keyed, redrawn } from "../../kit/dom.js";
import { foreign } from "../../kit/text.js";
import { isRunning, may } from "../../state/store.js";
import { stopped } from "../../words/figures.js";
import { dayAndTime } from "../../words/times.js";
import { openTask } from "../activity/task.js";

const STATES = {
  running: ["Running", "accent"],
  waiting: ["Waiting for approval", "warn"],
  paused: ["Paused", "warn"],
  done: ["Ran to its end", "good"],
  failed: ["Failed", "warn"],
  stopped: ["Stopped", "calm"],
};

/** Of every flow, or of the one with this `name`. */
export function runsView(app, name) {
  const element = h("div.column", {});
  const draw = keyed(element, ({ id }) => runView(app, id));
  const followed = new Set(); // So that none goes just as it fails.

  function update(state) {
    const runs = new Map();
    for (const row of state.runs.filter(({ flow }) => !name || flow === name)) {
      runs.set(row.run, [...(runs.get(row.run) ?? []), row]);
    }
    for (const row of state.runs.filter(isRunning)) followed.add(row.run);
    const shown = [...runs]
      .map(([id, rows]) => ({ id, rows }))
      .sort((one, other) => other.rows[0].started_at - one.rows[0].started_at)
      .filter(({ id }, age) => age === 0 || followed.has(id));
    draw(shown, may(state, "answer"));
  }

  return { element, update, shown: (visible) => visible && app.gateway.readRuns() };
}

function runView(app, run) {
  const { gateway, notices } = app;
  const halt = async () => (await gateway.call("flows.stop", { run })).stopped;
  const stop = button(".small.danger", () => notices.report(halt(), stopped), "Stop");
  const about = h("div", {});
  const list = h("ul.rows", {});
  const element = h("div.run.panel", { role: "group" }, h("div.row", {}, about, stop), list);
  const drawAbout = redrawn(about, (flow, by, at) => [
    h("h3.clamp", {}, foreign(flow)),
    h("p.caption", {}, "Run by ", foreign(by), ` · ${dayAndTime(at)}`),
  ]);
  const drawRows = keyed(list, () => phoneRow(app));

  function update({ rows }, answers) {
    const [{ flow, by, started_at }] = rows;
    const phones = rows.map((row) => ({ ...row, id: row.device }));
    element.setAttribute("aria-label", `Run of ${flow}`);
    stop.hidden = !answers || !rows.some(isRunning);
    drawAbout(flow, by, started_at);
    drawRows(phones.sort((one, other) => one.device_name.localeCompare(other.device_name)));
  }

  return { element, update };
}

function phoneRow(app) {
  let row;
  const words = h("div.run-words", {});
  const review = button(".small.primary", () => app.navigation.go(HOME), "Review");
  const open = button(".small", () => openTask(app, row.task, { latest: true }), "Open the task");
  const buttons = h("div.buttons", {}, open, review);
  const draw = redrawn(words, account);

  function update(latest) {
    if (row && row.state !== latest.state) {
      app.notices.speak(`${latest.device_name}: ${stateWords(latest).label}.`);
    }
    row = latest;
    draw(row);
    review.hidden = row.state !== "waiting";
    buttons.hidden = !row.task;
  }

  return { element: h("li", {}, words, buttons), update };
}

function stateWords({ state, approval }) {
  if (state === "waiting" && !approval) return { label: "Needs your hand", tone: "warn" };
  const [label, tone] = STATES[state] ?? [state, "calm"];
  return { label, tone };
}

function account(row) {
  const { device_name, state, step, steps, doing, reason } = row;
  const { label, tone } = stateWords(row);
  const done = state === "done";
  return [
    h("p.row", {}, h("strong.clamp", {}, foreign(device_name)), h(`span.chip.${tone}`, {}, label)),
    step > 0 &&
      h(`progress.${tone}`, { max: steps, value: done ? steps : step - 1, "aria-hidden": true }),
    step > 0 && !done && h("p", {}, `Step ${step} of ${steps} · `, foreign(doing)),
    reason && h("p.muted", {}, foreign(reason)),
  ];
}
