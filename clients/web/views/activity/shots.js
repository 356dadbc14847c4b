// A step's screenshots from before and after it: fetched once in sight, and larger on a tap.

import { Problem } from "../../gateway/problems.js";
import { showDialog } from "../../kit/dialog.js";
import { button, h, keyed } from "../../kit/dom.js";
import { icon } from "../../kit/icons.js";
import { stillReadable } from "../../state/store.js";

const MOMENTS = { before: "Before", after: "After" };

export function shotsView(app) {
  const element = h("div.shots", {});
  let step;
  const thumbnails = new Map(); // By moment.
  const draw = keyed(element, ({ id: moment }) => {
    thumbnails.set(
      moment,
      thumbnail(app, step, moment, () => enlarge(app, step, thumbnails, moment)),
    );
    return thumbnails.get(moment);
  });

  function update(latest) {
    step = latest;
    draw(momentsOf(step).map((id) => ({ id })));
  }

  return { element, update };
}

const momentsOf = (step) => Object.keys(MOMENTS).filter((moment) => step.screenshots[moment]);

function thumbnail({ shots }, step, moment, onclick) {
  const frame = h("span.frame", {});
  const element = button(".shot", onclick, frame, MOMENTS[moment]);
  element.setAttribute("aria-label", `Enlarge: the screen ${moment} step ${step.number}`);
  let loading;

  /** Gives `{url}` or `{problem}`. After a failure, the next call tries again. */
  function load() {
    return (loading ??= shots.fetch(step.id, moment).then(
      (url) => {
        frame.replaceChildren(h("img", { src: url, alt: "", decoding: "async" }));
        return { url };
      },
      (error) => {
        if (!(error instanceof Problem)) throw error;
        loading = null;
        frame.replaceChildren(icon("alert"));
        return { problem: error.message };
      },
    ));
  }

  shots.whenInSight(element, load);
  return { element, load };
}

function enlarge({ store }, step, thumbnails, first) {
  const scroller = h("div.scroller", { tabindex: 0, onclick: () => dialog.close() });
  const choices = momentsOf(step).map((moment) => [
    moment,
    button("", () => show(moment), MOMENTS[moment]),
  ]);
  const close = button("", () => dialog.close(), "Close");
  const dialog = h(
    "dialog.viewer.step-viewer",
    { "aria-label": `Step ${step.number}` },
    scroller,
    h("div.buttons", {}, choices.length > 1 && choices.map(([, choice]) => choice), close),
  );
  let chosen;

  async function show(moment) {
    chosen = moment;
    for (const [each, choice] of choices) choice.setAttribute("aria-pressed", each === moment);
    const { url, problem } = await thumbnails.get(moment).load();
    if (chosen !== moment) return;
    const alt = `The screen ${moment} step ${step.number}`;
    scroller.replaceChildren(
      url ? h("img", { src: url, alt }) : h("p", { role: "alert" }, problem),
    );
  }

  close.autofocus = true;
  const stands = stillReadable(store.state);
  showDialog(store, dialog, (state) => stands(state) || dialog.close());
  show(first);
}
