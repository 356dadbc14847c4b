// Keeps one connection to the gateway open for as long as this browser is paired.

import { isPaired } from "./http.js";
import { Lost } from "./problems.js";
import { Rpc } from "./rpc.js";

const FIRST_RETRY_MS = 500;
const LONGEST_RETRY_MS = 15_000;
const PROBE_EVERY_MS = 20_000;
const PROBE_MS = 8_000;

export class Connection {
  #listener;
  #rpc = null;
  #wanted = false;
  #attempt = 0;
  #failures = 0;
  #retry;

  /**
   * The listener hears `opened()`, `notified(method, params)`, `lost(code)` and `unpaired()`.
   * The code is the WebSocket's, if the gateway or the network closed it.
   */
  constructor(listener) {
    this.#listener = listener;
    // A phone that slept or changed networks holds a dead socket that still looks open.
    const wake = () => this.#wanted && !document.hidden && this.open();
    document.addEventListener("visibilitychange", wake);
    addEventListener("online", wake);
    setInterval(() => this.#probe(), PROBE_EVERY_MS);
  }

  /** Connects now, or checks the connection that there is. */
  async open() {
    this.#wanted = true;
    if (this.#rpc) return this.#probe();
    clearTimeout(this.#retry);
    const attempt = ++this.#attempt;
    // A browser does not say why a WebSocket was refused, so ask first.
    const paired = await isPaired().catch(() => null);
    if (attempt !== this.#attempt) return;
    if (paired) this.#dial();
    else if (paired === null) this.#lose();
    else {
      this.#wanted = false;
      this.#listener.unpaired();
    }
  }

  /** Drops the connection, which the listener hears as `lost()`, and opens a locked one at once. */
  reopen() {
    this.#rpc?.close();
    return this.open();
  }

  call(method, params, deadline) {
    return this.#rpc?.call(method, params, deadline) ?? Promise.reject(new Lost());
  }

  notify(method, params) {
    this.#rpc?.notify(method, params);
  }

  stream(method, device, listener) {
    return this.#rpc?.stream(method, device, listener) ?? Promise.reject(new Lost());
  }

  #dial() {
    this.#rpc = new Rpc(`${location.origin.replace("http", "ws")}/rpc`, {
      opened: () => {
        this.#failures = 0;
        this.#listener.opened();
      },
      notified: this.#listener.notified,
      closed: (code) => this.#lose(code),
    });
  }

  #lose(code) {
    this.#rpc = null;
    const longest = Math.min(FIRST_RETRY_MS * 2 ** this.#failures++, LONGEST_RETRY_MS);
    // Spread out, so that a restarted gateway does not meet every client at once.
    this.#retry = setTimeout(() => this.open(), longest * (0.5 + Math.random() / 2));
    this.#listener.lost(code);
  }

  #probe() {
    // Silence closes the connection, which is all that a probe is for.
    this.#rpc?.call("status.get", {}, PROBE_MS).catch(() => {});
  }
}
