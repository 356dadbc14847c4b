// What an opened task shows: its recording, the ways to keep it, and a page of its steps.

import { StepPages } from "../../gateway/step-pages.js";
import { button, h, keyed, redrawn } from "../../kit/dom.js";
import { icon } from "../../kit/icons.js";
import { foreign } from "../../kit/text.js";
import { may } from "../../state/store.js";
import { count } from "../../words/figures.js";
import { isAgentsSummary, outcomeWords } from "../../words/history.js";
import { duration } from "../../words/times.js";
import { openDraft } from "../flows/draft.js";
import { showExport } from "./export.js";
import { recordingView } from "./recording.js";
import { stepRow } from "./step.js";

/**
 * It starts at its first steps, its `latest`, or the step with this `number`, and tells `arrived`
 * of the task before it draws it. `load()` gives whether the task may still grow.
 */
export function taskBody(app, id, { latest, number, arrived }) {
  const { store, gateway, notices } = app;
  const pages = new StepPages(gateway, id);
  let read = () => (latest ? pages.latest() : pages.around(number ?? 1));
  let [page, showCalls, marked] = [null, false, number];
  let [turns, settledLoads, loadedAt, closed] = [0, 0, null, false];

  const recording = recordingView(app, id, { stepAt, playing });
  const exporting = () => showExport(app, id, recording.exists());
  const saving = button(".small", () => openDraft(app, id), icon("flow"), "Save as flow");
  const tools = h(
    "div.task-tools",
    { hidden: "" },
    recording.element,
    h("div.buttons", {}, button(".small", exporting, icon("share"), "Export"), saving),
  );
  const tally = h("p.caption", {}, "Loading…");
  const calls = button(".link", toggleCalls);
  const earlier = pager(["First", () => pages.from(0)], ["Earlier", () => pages.before(page.skip)]);
  const later = pager(
    ["Later", () => pages.from(page.skip + page.steps.length)],
    ["Last", () => pages.latest()],
  );
  const steps = h("ol.timeline", { "aria-label": "Steps" });
  const ending = h("div.ending", {});
  const lead = h("div.row", {}, tally, calls);
  const element = h("div.task-body", {}, tools, lead, earlier, steps, later, ending);
  const drawEnding = redrawn(ending, conclusion);
  const drawSteps = keyed(steps, () => stepRow(app));
  calls.hidden = true;

  function pager(...ways) {
    const buttons = ways.map(([label, way]) => {
      const each = button(".small", () => notices.report(turn(way)), label);
      each.setAttribute("aria-label", `${label} steps`);
      return each;
    });
    return h("div.buttons", { hidden: "" }, buttons);
  }

  async function turn(way) {
    const mine = ++turns;
    const turned = await way();
    if (closed || mine !== turns) return;
    turns++; // A refresh that began meanwhile is of the page that was left.
    page = turned;
    read = isLast(page) && page.outcome === "running" ? () => pages.latest() : stay;
    draw();
    steps.firstElementChild?.focus({ preventScroll: true });
    lead.scrollIntoView();
  }

  const stay = () => pages.from(page.skip);

  /** The last screenshots and video are stored after the task's end, so it is read once more. */
  async function load() {
    const [mine, first, { historyNews }] = [turns, !page, store.state];
    if (settledLoads > 1 && loadedAt === historyNews) return false;
    const described = await gateway.call("history.recording", { id });
    const fresh = await read();
    if (closed || mine !== turns) return !closed;
    [page, loadedAt] = [fresh, historyNews];
    settledLoads = mayGrow(page) ? 0 : settledLoads + 1;
    if (first && !latest) read = stay;
    if (first && latest && arrived) marked = page.steps.at(-1)?.number;
    arrived?.(page);
    recording.update(described, page.outcome === "running");
    draw();
    if (first) reveal(steps.querySelector("[aria-current=step]"));
    return mayGrow(page);
  }

  function stepAt(place) {
    return page.steps[place - page.skip] ?? pages.one(place);
  }

  function playing(step) {
    marked = step;
    draw();
  }

  function toggleCalls() {
    showCalls = !showCalls;
    draw();
  }

  function draw() {
    const running = page.outcome === "running";
    tools.hidden = false;
    saving.hidden = running || !page.step_count || !may(store.state, "govern");
    calls.textContent = showCalls ? "Hide tool calls" : "Show tool calls";
    calls.hidden = !page.steps.length;
    tally.textContent = tallyOf(page);
    earlier.hidden = page.skip === 0;
    later.hidden = isLast(page);
    drawEnding({ ...page, steps: [] });
    drawSteps(page.steps, { running, showCalls, marked });
  }

  function close() {
    closed = true;
    recording.close();
    element.remove();
  }

  return { element, load, close };
}

function reveal(step) {
  step?.focus({ preventScroll: true });
  step?.scrollIntoView({ block: "center" });
}

const isLast = ({ skip, steps, step_count }) => skip + steps.length >= step_count;

/** A step that was under way when its task was stopped is written down a little later. */
function mayGrow({ outcome, steps }) {
  return outcome === "running" || steps.some((step) => step.ended_at === null);
}

function tallyOf(page) {
  const { skip, steps, step_count, ended_at } = page;
  const all = count(step_count, "step");
  if (steps.length < step_count) {
    return `${[skip + 1, skip + steps.length].map((it) => it.toLocaleString("en")).join("–")} of ${all}`;
  }
  return ended_at === null ? `${all} so far` : `${all} in ${duration(page)}`;
}

function conclusion(task) {
  const { detail } = outcomeWords(task);
  return isAgentsSummary(task)
    ? task.summary &&
        h("dl.claims", {}, h("dt", {}, "The agent says"), h("dd", {}, foreign(task.summary)))
    : (detail || task.summary) && h("p.muted", {}, detail || foreign(task.summary));
}
