// A task's steps, a page at a time. A page is the task with some `steps`, after the first `skip`.

import { TOO_LARGE } from "./problems.js";

const PAGE = 50;

export class StepPages {
  #gateway;
  #id;
  #limit = PAGE; // Less, once a page of this task has not fitted in a message.

  constructor(gateway, id) {
    this.#gateway = gateway;
    this.#id = id;
  }

  from(skip) {
    return this.#read(() => skip);
  }

  before(skip) {
    return this.#read(() => Math.max(0, skip - this.#limit));
  }

  latest() {
    return this.#read(() => undefined);
  }

  /** A step that could not be stored leaves its number unused, so later ones come earlier. */
  async around(number, place = number - 1) {
    const page = await this.#read(() => Math.max(0, place - (place % this.#limit)));
    if (page.skip === 0 || page.steps[0]?.number <= number) return page;
    return this.around(number, Math.min(page.skip, page.step_count) - 1);
  }

  async one(skip) {
    return (await this.#gateway.call("history.export", { id: this.#id, limit: 1, skip })).steps[0];
  }

  async #read(skipOf) {
    const [limit, skip] = [this.#limit, skipOf()];
    try {
      const task = await this.#gateway.call("history.export", { id: this.#id, limit, skip });
      return { ...task, skip: skip ?? task.step_count - task.steps.length };
    } catch (error) {
      if (error.code !== TOO_LARGE || limit === 1) throw error;
      this.#limit = Math.ceil(limit / 5);
      return this.#read(skipOf);
    }
  }
}
