// Fetches the history's screenshots as they come into sight.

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
