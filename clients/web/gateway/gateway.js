// What a person can ask of the gateway, and its news on their way into the store.
// A passphrase or a PIN goes straight into its one call and is kept nowhere.

import {
  answering,
  changed,
  delivered,
  disconnected,
  extended,
  granted,
  greeted,
  historyChanged,
  listed,
  opened,
  pictured,
  progressed,
  recalled,
  reported,
  tookOver,
  wiped,
} from "../state/store.js";
import { Connection } from "./connection.js";
import { Lost, NOT_OPEN, Problem } from "./problems.js";
import { PROTOCOL_VERSION } from "./rpc.js";

const TOO_LATE = "That approval no longer waits: it was answered, withdrawn or ran out of time.";
const [REVOKED, RIGHTS_CHANGED] = [4401, 4409];
const UNLOCK_MS = 90_000; // The passphrase, the keyring and the lock screen each take their time.

function ignoreLost(error) {
  if (!(error instanceof Lost)) throw error;
}

export class Gateway {
  #store;
  #connection;
  #reopening = false;
  #closedWith;

  constructor(store) {
    this.#store = store;
    this.#connection = new Connection({
      opened: () => this.#greet().catch(ignoreLost),
      notified: (method, params) => this.#hear(method, params),
      lost: (code) => this.#lose(code),
      unpaired: () => store.change(disconnected, "unpaired"),
    });
  }

  connect() {
    if (this.#store.state.connection === "unpaired") this.#store.change(disconnected, "connecting");
    this.#connection.open();
  }

  /** Trades the connection for a new one, which is locked. */
  reconnect() {
    this.#store.change(disconnected, "connecting");
    this.#reopening = true;
    this.#connection.reopen();
    this.#reopening = false;
  }

  lock() {
    if (this.#store.state.unlocked) this.reconnect();
  }

  /** Learns again who this is, and how many passkeys they have. */
  async identify() {
    const session = await this.call("session.get");
    this.#store.change(() => ({ session }));
  }

  async signOut(proof) {
    await this.actOnSelf("clients.revoke", { client: this.#store.state.session.client.id }, proof);
    this.#store.change(() => ({ ending: "signed-out" }));
  }

  /** As `act`, for a call that the gateway may answer by closing the caller's own connection. */
  async actOnSelf(method, params, proof) {
    try {
      await this.act(method, params, proof);
    } catch (error) {
      if (!(error instanceof Lost && [REVOKED, RIGHTS_CHANGED].includes(this.#closedWith)))
        throw error;
    }
  }

  call(method, params, deadline) {
    return this.#connection.call(method, params, deadline);
  }

  notify(method, params) {
    this.#connection.notify(method, params);
  }

  stream(method, device, listener) {
    return this.#connection.stream(method, device, listener);
  }

  /** A call with a proof, as kit/proof.js makes them. It unlocks the connection too. */
  async act(method, params, proof, deadline) {
    const evidence = await proof(method, params);
    const result = await this.call(method, { ...params, ...evidence }, deadline);
    await this.#catchUp();
    return result;
  }

  unlock(proof) {
    return this.act("session.unlock", {}, proof);
  }

  /** The terms are `{lift, each, daily}`, `{scope}` or `{note}`. Gives the lift that really holds. */
  async allow(id, proof, terms) {
    const params = { ...terms, id };
    const evidence = await proof("approvals.allow", params);
    const call = this.call("approvals.allow", { ...params, ...evidence });
    const { lift } = await this.#answer(id, call);
    this.#store.change(granted, id, { scope: terms.scope, asked: terms.lift, lift });
    return lift;
  }

  /** A note takes an unlocked connection. */
  deny(id, note = "") {
    return this.#answer(id, this.call("approvals.deny", { id, note }));
  }

  pause(device) {
    return this.call("phones.pause", { device });
  }

  async takeOver(device, proof) {
    await this.act("phones.take_over", { device }, proof);
    this.#store.change(tookOver, device);
  }

  /** Ends a pause and a takeover alike. */
  resume(device, proof, note = "") {
    return this.act("phones.resume", { device, note }, proof);
  }

  /** With the saved PIN, if `pin` is empty. */
  unlockPhone(device, proof, pin) {
    return this.act("phones.unlock", { device, ...(pin && { pin }) }, proof, UNLOCK_MS);
  }

  /** Like `stopAll`, gives the number of tasks that ended. */
  async stop(device) {
    return (await this.call("tasks.stop", { device })).stopped;
  }

  async stopAll() {
    return (await this.call("tasks.stop_all")).stopped;
  }

  async readOutline() {
    const outline = await this.call("history.outline");
    this.#store.change(() => ({ outline }));
  }

  /** Events keep them up to date from then on. */
  async readRuns() {
    const runs = await this.call("flows.runs").catch(ignoreLost);
    if (runs) this.#store.change(() => ({ runs }));
  }

  async #greet() {
    this.#closedWith = undefined;
    const session = await this.call("session.get").catch(() => null);
    const status = await this.call("status.get"); // Last, so that no change comes in between.
    // An installed app stays open for weeks. It is locked by now, so a reload loses nothing.
    if (status.version !== (this.#store.state.status ?? status).version) location.reload();
    if (session && status.protocol === PROTOCOL_VERSION)
      this.#store.change(greeted, status, session);
    else this.#store.change(() => ({ connection: "outdated" }));
  }

  #lose(code) {
    this.#closedWith = code;
    if (this.#reopening) return;
    if (code === REVOKED) this.#store.change(({ ending }) => ({ ending: ending ?? "revoked" }));
    const next = { [REVOKED]: "unpaired", [RIGHTS_CHANGED]: "connecting" };
    this.#store.change(disconnected, next[code] ?? "lost");
  }

  #hear(method, params) {
    const { connection, unlocked } = this.#store.state;
    if (connection !== "open") return;
    if (method === "status.changed") this.#store.change(reported, params);
    if (method === "history.wiped") this.#store.change(wiped, params);
    if (method === "history.changed") this.#store.change(historyChanged);
    if (!unlocked) return; // The list, which is still to come, covers this.
    if (method === "approval.changed") this.#store.change(changed, params);
    if (method === "approval.delivered") this.#store.change(delivered, params);
    if (method === "approval.extended") this.#store.change(extended, params, Date.now());
    if (method === "flow.changed") this.#store.change(progressed, params);
    if (method === "approval.opened") {
      this.#store.change(opened, params, Date.now());
      this.#fetchScreenshots([params]);
    }
  }

  async #catchUp() {
    if (this.#store.state.unlocked) return;
    const cards = await this.call("approvals.list");
    this.#store.change(listed, cards, Date.now());
    this.#recall();
    this.#fetchScreenshots(cards);
  }

  async #recall() {
    const closed = await this.call("approvals.recent").catch(ignoreLost);
    if (closed) this.#store.change(recalled, closed, Date.now());
  }

  /** One at a time, so that the top card's comes first on a slow network. */
  async #fetchScreenshots(cards) {
    for (const { id } of cards.filter((card) => card.has_screenshot)) {
      const screenshot = await this.call("approvals.screenshot", { id }).then(
        ({ type, data }) => ({ url: `data:${type};base64,${data}` }),
        () => ({ failed: true }),
      );
      this.#store.change(pictured, id, screenshot);
    }
  }

  async #answer(id, call) {
    this.#store.change(answering, id, true);
    try {
      return await call;
    } catch (error) {
      this.#store.change(answering, id, false);
      throw error.code === NOT_OPEN ? new Problem(TOO_LATE, NOT_OPEN) : error;
    }
  }
}
