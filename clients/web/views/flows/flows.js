// The saved flows, one flow's steps, and the sheet that runs it.

import { Problem } from "../../gateway/problems.js";
import { button, h } from "../../kit/dom.js";
import { choice, field } from "../../kit/form.js";
import { icon } from "../../kit/icons.js";
import { emptyState, fetchedView, hint, link, list } from "../../kit/list.js";
import { banner, openScreen } from "../../kit/screen.js";
import { foreign } from "../../kit/text.js";
import { may } from "../../state/store.js";
import { count } from "../../words/figures.js";
import { phoneState } from "../../words/phones.js";
import { flowParts, templated } from "./parts.js";
import { runsView } from "./runs.js";

const [VALUE, PHONE] = ["value:", "phone:"];

export function openFlows(app) {
  const flows = fetchedView(app, "flows.list", (all) =>
    all.length ? list(all.map((flow) => flowLink(app, flow))) : noFlows(app),
  );
  openScreen(app, "Flows", [runsView(app), flows]);
}

function flowLink(app, { name, task, step_count, problem }) {
  const about = problem
    ? { symbol: "alert", tone: "warn", detail: "Its file has a mistake" }
    : {
        symbol: "flow",
        detail: [count(step_count, "step"), ...(task ? [" · ", templated(task)] : [])],
      };
  return link({ ...about, title: foreign(name) }, () => openFlow(app, name));
}

function noFlows({ store }) {
  const how = may(store.state, "govern")
    ? "Open a finished task under Activity, and choose Save as flow."
    : "An owner can save a finished task as one.";
  return emptyState("flow", "No flows yet", `A flow does a task again with no model. ${how}`);
}

export function openFlow(app, name) {
  const runs = runsView(app, name);
  const draw = (flow) => [
    h(
      "div.flow-head.panel",
      {},
      h("h3", {}, foreign(flow.name)),
      flow.task && h("p.muted", {}, templated(flow.task)),
      !flow.problem &&
        may(app.store.state, "answer") &&
        button(".primary", () => askRun(app, flow), icon("play"), "Run"),
    ),
    flow.problem && banner("This flow cannot run", foreign(flow.problem)),
    runs.element,
    ...flowParts(flow),
    hint("To change it, use the console or edit its file."),
  ];
  const flow = fetchedView(app, "flows.get", draw, () => ({ name }));
  const shown = (visible) => [flow, runs].forEach((part) => part.shown(visible));
  const update = (state) => [flow, runs].forEach((part) => part.update(state));
  openScreen(app, "Flow", [{ element: flow.element, shown, update }]);
}

async function askRun({ store, gateway, notices, prove }, { name, parameters }) {
  const { devices } = store.state.status;
  if (!devices.length) return notices.show("No phone is in reach.");
  const phones = devices.map((phone) =>
    choice(
      { type: "checkbox", name: PHONE + phone.id },
      devices.length === 1,
      foreign(phone.name),
      phoneState(phone).label,
    ),
  );
  const started = await prove({
    title: ["Run ", foreign(name), "?"],
    about: h("p.muted", {}, "Your rules judge every step afresh, so a payment still asks."),
    fields: [...parameters.map(parameterField), h("fieldset", { "aria-label": "Phones" }, phones)],
    confirm: "Run",
    submit(proof, values) {
      const devices = Object.keys(under(PHONE, values));
      if (!devices.length) throw new Problem("Choose at least one phone.");
      return gateway.act("flows.run", { name, devices, parameters: under(VALUE, values) }, proof);
    },
  });
  if (started) await gateway.readRuns(); // A phone that failed at once may have sent no event.
}

function parameterField({ name, default: usual, about }) {
  const label = [foreign(name), about && h("span.muted", {}, " · ", foreign(about))];
  const given = usual === null ? { required: "" } : { value: usual };
  return field(VALUE + name, label, { dir: "auto", enterkeyhint: "next", ...given });
}

function under(prefix, values) {
  const entries = Object.entries(values).filter(([key]) => key.startsWith(prefix));
  return Object.fromEntries(entries.map(([key, value]) => [key.slice(prefix.length), value]));
}
