// This browser's subscription to Web Push, which it and the gateway both have to hold.

import { fromBase64Url, toBase64Url } from "../gateway/base64.js";
import { Problem } from "../gateway/problems.js";

const NOT_ALLOWED = "Notifications were not allowed. Try again, and choose Allow.";

export class Push {
  #store;
  #gateway;
  #manager;
  #subscription = null;

  constructor(store, gateway) {
    this.#store = store;
    this.#gateway = gateway;
    let ready = false;
    store.watch(({ unlocked, browser }) => {
      const before = ready;
      ready = unlocked && browser.push && browser.worker === "ready";
      if (ready && !before) this.refresh();
    });
  }

  /** The browser may have dropped or renewed its half, and the gateway may have a new key. */
  async refresh() {
    try {
      this.#manager = (await navigator.serviceWorker.ready).pushManager;
      const { key, endpoint, problem } = await this.#gateway.call("push.get");
      this.#subscription = await this.#manager.getSubscription().catch(() => null);
      const on = this.#isFor(key) && this.#subscription.endpoint === endpoint;
      this.#store.change(() => ({ push: { key, on, lapsed: Boolean(endpoint) && !on, problem } }));
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
    }
  }

  /** The browser's half. Call it straight from a tap, as Safari demands. */
  async subscribe() {
    const { key, lapsed, problem } = this.#store.state.push;
    try {
      if (lapsed || problem || !this.#isFor(key)) await this.#dropOwnHalf();
      const options = { userVisibleOnly: true, applicationServerKey: fromBase64Url(key) };
      this.#subscription = await this.#manager.subscribe(options);
    } catch (error) {
      if (error.name === "NotAllowedError") throw new Problem(NOT_ALLOWED);
      throw new Problem(`The browser could not reach its push service: ${error.message}`);
    }
  }

  async turnOn(proof) {
    const subscription = this.#subscription.toJSON();
    await this.#gateway.act("push.subscribe", { subscription }, proof);
    await this.refresh();
  }

  async turnOff(proof) {
    await this.#gateway.act("push.unsubscribe", {}, proof);
    await this.#dropOwnHalf();
    await this.refresh();
  }

  test() {
    return this.#gateway.call("push.test").finally(() => this.refresh());
  }

  #isFor(key) {
    const own = this.#subscription?.options.applicationServerKey;
    return Boolean(own) && toBase64Url(own) === key;
  }

  #dropOwnHalf() {
    return this.#subscription?.unsubscribe().catch(() => {});
  }
}
