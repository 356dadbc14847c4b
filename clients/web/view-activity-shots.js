// A step's screenshots from before and after it: fetched once in sight, and larger on a tap.

import { button, h, keyed } from "./dom.js";
import { icon } from "./icons.js";
import { Problem } from "./rpc.js";
import { showDialog } from "./view-dialog.js";

const MOMENTS = { before: "Before", after: "After" };

/** Fetches one at a time: the gateway drops a connection that leaves too much unread. */
export class Shots {
  #gateway;
  #fetchers = new WeakMap(); // By element.
  #inSight = new Set();
  #busy = false;
  #observer = new IntersectionObserver((entries) => this.#seen(entries), { rootMargin: "200px" });

  constructor(store, gateway) {
    this.#gateway = gateway;
    store.watch(({ unlocked }) => unlocked || this.#clear());
  }

  /** Gives a `data:` URL. */
  async fetch(step, moment) {
    const { type, data } = await this.#gateway.call("history.screenshot", { step, moment });
    return `data:${type};base64,${data}`;
  }

  whenInSight(element, fetcher) {
    this.#fetchers.set(element, fetcher);
    this.#observer.observe(element);
  }

  #clear() {
    this.#observer.disconnect();
    this.#inSight.clear();
  }

  async #seen(entries) {
    for (const { target, isIntersecting } of entries) {
      if (isIntersecting) this.#inSight.add(target);
      else this.#inSight.delete(target);
    }
    if (this.#busy) return;
    this.#busy = true;
    try {
      for (const element of this.#inSight) {
        this.#observer.unobserve(element);
        this.#inSight.delete(element);
        await this.#fetchers.get(element)();
      }
    } finally {
      this.#busy = false;
    }
  }
}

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
  showDialog(store, dialog, (state) => state.unlocked || dialog.close());
  show(first);
}
