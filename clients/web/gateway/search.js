// One search of the history, a page at a time. No DOM.

import { Lost, Problem } from "./problems.js";

const PAGE = 20;

/** Each has its own hits, so a late reply to an earlier search cannot reach a later one's. */
export class Search {
  hits = [];
  next = ""; // Null at the end of the history.
  reached = null; // The time that it has gone back to, if the gateway said.
  problem = "";
  #gateway;
  #asked;
  #changed;
  #reading = null;

  constructor(gateway, asked, changed) {
    this.#gateway = gateway;
    this.#asked = asked;
    this.#changed = changed;
  }

  get busy() {
    return this.#reading !== null;
  }

  /** A reply may be short or empty, so it asks until it has a page more. */
  async more() {
    const [reading, wanted] = [(this.#reading = {}), this.hits.length + PAGE];
    this.problem = "";
    try {
      while (this.next !== null && this.hits.length < wanted) {
        this.#changed();
        const page = { limit: wanted - this.hits.length, cursor: this.next || undefined };
        const reply = await this.#gateway.call("history.search", { ...this.#asked, ...page });
        if (this.#reading !== reading) return;
        this.hits = [...this.hits, ...reply.hits];
        [this.next, this.reached] = [reply.next, reply.reached];
      }
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      if (this.#reading !== reading) return;
      if (!(error instanceof Lost)) this.problem = error.message;
    }
    this.stop();
  }

  stop() {
    this.#reading = null;
    this.#changed();
  }
}
