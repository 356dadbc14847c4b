// The search field of Activity, and how its search stands.

import { onBack } from "../../browser/back.js";
import { ignoreProblem } from "../../gateway/problems.js";
import { Search } from "../../gateway/search.js";
import { button, h, redrawn } from "../../kit/dom.js";
import { icon } from "../../kit/icons.js";
import { prose } from "../../kit/text.js";
import { isTeam } from "../../state/store.js";
import { count } from "../../words/figures.js";
import { shortDay } from "../../words/times.js";
import { filtersView } from "./filters.js";
import { hitsView } from "./hits.js";

const PAUSE_MS = 300;
const MOST_CHARACTERS = 200;
const BACKLOG = 20; // A few tasks wait for the index at any time, and slow nothing.

/** `searching` hears whether there is a search to show. */
export function searchView(app, searching) {
  const { store, gateway } = app;
  const input = h("input", {
    type: "search",
    name: "query",
    dir: "auto",
    placeholder: "Search tasks and screens",
    "aria-label": "Search tasks and screens",
    maxlength: MOST_CHARACTERS,
    autocomplete: "off",
    autocapitalize: "none",
    spellcheck: false,
    enterkeyhint: "search",
    // What an input method shows before a word is chosen is not yet what the person means.
    oninput: ({ isComposing }) => (isComposing ? clearTimeout(timer) : soon()),
    oncompositionend: soon,
  });
  const filters = filtersView({ changed: begin, opened: readOutline });
  const field = h("div.search-field", {}, icon("search"), input, filters.toggle);
  const form = h("form", { role: "search", onsubmit }, field, filters.element);
  const hits = hitsView(app);
  const problem = h("p.problem", { role: "alert" });
  const standing = h("p.standing", { role: "status" });
  const slowness = h("p.caption", {});
  const onward = button("", () => (search.busy ? search.stop() : search.more()));
  const leave = button(".link", clear, "Clear the search");
  const results = h("div.results", {}, hits.element, problem, standing, slowness, onward, leave);
  const element = h("div.search", {}, form, results);
  const drawProblem = redrawn(problem, (message) => message && prose(message));
  const drawStanding = redrawn(standing, (words) => words);
  let [search, asked, leftBack] = [null, "{}", null];
  let seen = store.state;
  let timer;

  function soon() {
    clearTimeout(timer);
    timer = setTimeout(begin, PAUSE_MS);
  }

  function onsubmit(event) {
    event.preventDefault();
    if (matchMedia("(pointer: coarse)").matches) input.blur(); // The keyboard covers the hits.
    begin({ anew: !search?.busy });
  }

  function begin({ anew = false } = {}) {
    clearTimeout(timer);
    // A form's data holds no half character, which the gateway could not read.
    const query = new FormData(form).get("query").trim();
    const wanted = { ...(query && { query }), ...filters.values() };
    if (JSON.stringify(wanted) === asked && !anew) return;
    asked = JSON.stringify(wanted);
    const before = search;
    search = asked === "{}" ? null : new Search(gateway, wanted, draw);
    before?.stop();
    search?.more();
    if (search && (!before || store.state.outline?.unindexed)) readOutline();
    searching(Boolean(search));
    draw();
  }

  /** It only adds choices and explanations, and a search says so itself if the history is down. */
  function readOutline() {
    gateway.readOutline().catch(ignoreProblem);
  }

  function clear() {
    const focused = results.contains(document.activeElement);
    input.value = "";
    filters.clear();
    begin();
    if (focused) element.closest("section").querySelector("h2").focus();
  }

  function draw() {
    const { outline, tab } = store.state;
    results.hidden = !search;
    hits.update(search?.hits ?? [], isTeam(store.state));
    drawProblem(search?.problem);
    drawStanding(search && standingOf(search));
    standing.classList.toggle("waiting", Boolean(search?.busy));
    slowness.textContent =
      search && search.next !== null && !search.problem ? whySlow(outline) : "";
    // Stop is offered only once one reply has not been enough.
    onward.hidden = !search || search.next === null || (search.busy && !search.next);
    onward.textContent = search?.busy
      ? "Stop searching"
      : search?.problem
        ? "Try again"
        : "Search further";
    if (search && tab === "activity") leftBack ??= onBack(clear);
    else {
      leftBack?.();
      leftBack = null;
    }
  }

  function update(state) {
    const before = seen;
    seen = state;
    filters.update(state);
    const recovered = search?.problem && state.historyNews !== before.historyNews;
    if (!state.unlocked) clear();
    else if (recovered || state.wipes !== before.wipes) begin({ anew: true });
    draw();
  }

  draw();
  return { element, update, shown: (visible) => visible || search?.stop() };
}

function standingOf({ busy, hits, next, reached, problem }) {
  if (problem) return "";
  const back = next && reached ? `, back to ${shortDay(reached).replace("Today", "today")}` : "";
  if (busy) return `Searching${back}…`;
  if (next !== null) return `${count(hits.length, "result")} so far${back}.`;
  return hits.length
    ? `${count(hits.length, "result")}.`
    : "Nothing found. Try fewer words or filters.";
}

function whySlow(outline) {
  if (outline?.encrypted) return "The history is encrypted, so a search has to read through it.";
  if (!outline || outline.unindexed < BACKLOG) return "";
  return `Pinky is still indexing ${count(outline.unindexed, "task")}. A search is slower until then, but misses nothing.`;
}
