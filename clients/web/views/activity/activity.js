// What agents and people did with the phones, by day, kept up to date while it is in sight.

import { button, h, keyed, redrawn, section } from "../../kit/dom.js";
import { follower } from "../../kit/following.js";
import { icon } from "../../kit/icons.js";
import { emptyState } from "../../kit/list.js";
import { foreign } from "../../kit/text.js";
import { isTeam } from "../../state/store.js";
import { deedWords } from "../../words/history.js";
import { dayOf, timeOf } from "../../words/times.js";
import { searchView } from "../search/search.js";
import { taskRow } from "./task.js";

const PAGE = 30;
const MOST = 1000; // The gateway's limit.

export function activityView(app) {
  const { store, gateway } = app;
  const opened = new Set(); // The rows whose steps show.
  const following = follower(app, { load, forget, failed: () => (loading.hidden = true) });
  const days = h("div.days", {});
  const rows = { ...app, opened, refresh: following.refresh };
  const drawDays = keyed(days, ({ id }) => dayView(rows, id));
  const loading = h("p.waiting.muted", {}, "Loading…");
  const more = button("", showMore, "Show earlier");
  const capped = h("p.caption", {}, "Search to find what is earlier than this.");
  const empty = emptyState(
    "clock",
    "Nothing has happened yet",
    "Each task will be here with its steps, approvals and screenshots.",
  );
  const latest = h("div.latest", {}, following.element, loading, empty, days, more, capped);
  const search = searchView(app, (searching) => {
    latest.hidden = searching;
    following.shown(inSight && !searching);
  });
  const element = section(".activity", "Activity", search.element, latest);
  let limit = PAGE;
  let inSight = false;
  let outlinedAt;

  function draw(history) {
    const { entries, cut } = history ? merged(history) : { entries: [] };
    loading.hidden = Boolean(history);
    empty.hidden = !history || entries.length > 0;
    more.hidden = !cut || history.limit === MOST;
    capped.hidden = !cut || history.limit < MOST;
    drawDays(byDay(entries), isTeam(store.state));
    for (const row of opened) if (!days.contains(row.element)) row.close();
  }

  function showMore() {
    limit = Math.min(2 * limit, MOST);
    following.refresh();
  }

  async function load() {
    const [asked, { outline, historyNews }] = [{ limit }, store.state];
    if (!outline || (outlinedAt !== historyNews && !isTeam({ outline }))) {
      await gateway.readOutline();
      outlinedAt = historyNews;
    }
    const tasks = await gateway.call("history.list", asked);
    const happenings = await gateway.call("history.happenings", asked);
    draw({ tasks, happenings, ...asked });
    for (const row of [...opened]) await row.load();
    return tasks.some(({ outcome }) => outcome === "running");
  }

  function forget() {
    limit = PAGE;
    draw(null);
  }

  function update(state) {
    search.update(state);
    following.update(state);
  }

  function shown(value) {
    inSight = value;
    search.shown(value);
    following.shown(value && !latest.hidden);
  }

  draw(null);
  return { element, update, shown };
}

/** The newest first, and only as far back as both lists are whole. */
function merged({ tasks, happenings, limit }) {
  const lists = [tasks.map((task) => ({ ...task, at: task.started_at })), happenings];
  const ends = lists.filter((list) => list.length >= limit).map((list) => list.at(-1).at);
  const entries = lists.flat().filter(({ at }) => at >= Math.max(...ends));
  return { entries: entries.sort((one, other) => other.at - one.at), cut: ends.length > 0 };
}

function byDay(entries) {
  const days = [];
  for (const entry of entries) {
    const id = dayOf(entry.at);
    if (days.at(-1)?.id !== id) days.push({ id, entries: [] });
    days.at(-1).entries.push(entry);
  }
  return days;
}

function dayView(app, day) {
  const list = h("ul.panel", { "aria-label": day });
  const draw = keyed(list, (entry) => (entry.kind ? deedRow() : taskRow(app, entry)));
  return {
    element: h("div.day", {}, h("h3", {}, day), list),
    update: (it, team) => draw(it.entries, team),
  };
}

function deedRow() {
  const element = h("li.deed", {});
  const update = redrawn(element, (happening, team) => {
    const { who, device_name, gateway_name, detail, at } = happening;
    const { verb, ending, icon: symbol } = deedWords(happening);
    return [
      icon(symbol),
      h(
        "div",
        {},
        h("p", {}, h("strong", {}, foreign(who)), ` ${verb} `, foreign(device_name), ending),
        detail && h("p.muted.clamp", {}, foreign(detail)),
        team && h("p.caption.clamp", {}, foreign(gateway_name)),
      ),
      h("span.caption", {}, timeOf(at)),
    ];
  });
  return { element, update };
}
