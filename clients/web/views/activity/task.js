// One task in the history: as a row that opens to show its steps, or as a screen of its own.

import { button, h, redrawn, uniqueId } from "../../kit/dom.js";
import { follower } from "../../kit/following.js";
import { icon } from "../../kit/icons.js";
import { openScreen } from "../../kit/screen.js";
import { foreign } from "../../kit/text.js";
import { isTeam } from "../../state/store.js";
import { outcomeWords } from "../../words/history.js";
import { dayAndTime, timeOf } from "../../words/times.js";
import { taskBody } from "./body.js";

export function taskRow(app, first) {
  let task = first;
  let body = null;
  const head = button(".task-head", () => (body ? close() : open()));
  const holder = h("div", { id: uniqueId() });
  const element = h("li.task", {}, head, holder);
  const drawHead = redrawn(head, (task, team) => [
    ...headline(task, { team, when: timeOf }),
    icon("chevron"),
  ]);
  const row = { element, close, load: () => body?.load() };
  head.setAttribute("aria-controls", holder.id);
  head.setAttribute("aria-expanded", false);

  function open() {
    body = taskBody(app, task.id, { latest: task.outcome === "running" });
    holder.append(body.element);
    head.setAttribute("aria-expanded", true);
    app.opened.add(row);
    app.refresh({ followUp: true });
  }

  function close() {
    body.close();
    body = null;
    head.setAttribute("aria-expanded", false);
    app.opened.delete(row);
  }

  function update(latest, team) {
    task = latest;
    drawHead(task, team);
  }

  return { element, update };
}

/** `start` is as for `taskBody`. */
export function openTask(app, id, start = {}) {
  const { store, gateway } = app;
  const head = h("div.task-head", {});
  const panel = h("div.task-screen.panel", {});
  const drawHead = redrawn(
    head,
    (task, team) => task && headline(task, { team, when: dayAndTime }),
  );
  const following = follower(app, { load, forget, failed: forget });
  let body = null;

  async function load() {
    if (!store.state.outline) await gateway.readOutline();
    body ??= taskBody(app, id, { ...start, arrived });
    return body.load();
  }

  function arrived(task) {
    drawHead({ ...task, steps: [] }, isTeam(store.state));
    if (!head.parentNode) panel.append(head, body.element);
  }

  function forget() {
    body?.close();
    body = null;
    head.remove();
    drawHead(null);
  }

  const loading = h("p.waiting.muted", {}, "Loading…");
  const content = { element: panel, shown: (visible) => visible || forget() };
  openScreen(app, "Task", [following, content, loading]);
}

/** `title` may stand in for the task's name. */
export function headline(task, { team, when, title = foreign(task.task) }) {
  const { label, tone, icon: symbol } = outcomeWords(task);
  return [
    h(`span.emblem.${tone}`, {}, icon(symbol)),
    h(
      "span.task-words",
      {},
      h("strong.clamp", {}, title),
      h("span.caption.clamp", {}, foreign(task.device_name), " · ", foreign(task.agent)),
      team && h("span.caption.clamp", {}, foreign(task.gateway_name)),
    ),
    h(
      "span.task-when",
      {},
      h(`span.verdict.${tone}`, {}, label),
      h("span.caption", {}, when(task.started_at)),
    ),
  ];
}
