// JSON-RPC 2.0 over one WebSocket, from its opening to its end, with its binary streams.

import { Lost, Problem } from "./problems.js";

export const PROTOCOL_VERSION = 1;

const OPEN_MS = 10_000;
const CALL_MS = 35_000; // The gateway may take 30 s to check a passphrase.
const HEADER_BYTES = 16;
const STREAM_KINDS = ["packet", "format", "live", "interrupted", "ended"];

export class Rpc {
  #socket;
  #listener;
  #calls = new Map();
  #streams = new Map();
  #lastId = 0;
  #opening = setTimeout(() => this.close(), OPEN_MS);
  #closed = false;

  /**
   * The listener hears `opened()`, then `notified(method, params)`, and `closed(code)` once.
   * There is no code when this side gave up.
   */
  constructor(url, listener) {
    this.#listener = listener;
    this.#socket = new WebSocket(url);
    this.#socket.binaryType = "arraybuffer";
    this.#socket.onopen = () => {
      clearTimeout(this.#opening);
      listener.opened();
    };
    this.#socket.onmessage = ({ data }) =>
      typeof data === "string" ? this.#receive(JSON.parse(data)) : this.#receiveBinary(data);
    this.#socket.onclose = ({ code }) => this.close(code);
  }

  /** Nothing is queued or sent twice. A call that gets no answer in time ends the connection. */
  call(method, params = {}, deadline = CALL_MS) {
    if (this.#socket.readyState !== WebSocket.OPEN) return Promise.reject(new Lost());
    const id = ++this.#lastId;
    this.#socket.send(JSON.stringify({ jsonrpc: "2.0", id, method, params }));
    return new Promise((resolve, reject) => {
      this.#calls.set(id, { resolve, reject, timer: setTimeout(() => this.close(), deadline) });
    });
  }

  /** A call with no answer, not even for a failure. */
  notify(method, params = {}) {
    if (this.#socket.readyState !== WebSocket.OPEN) return;
    this.#socket.send(JSON.stringify({ jsonrpc: "2.0", method, params }));
  }

  /**
   * Gives the function that leaves the stream. Until then, or the connection's end, the listener
   * hears `packet({key, timestamp, data})`, `format(format)`, `live()`, `interrupted({why})` and
   * `ended({why})`.
   */
  async stream(method, device, listener) {
    const { stream } = await this.call(method, { device });
    this.#streams.set(stream, listener); // A microtask, so before the next message.
    return () => {
      if (this.#streams.delete(stream)) this.notify("streams.leave", { stream });
    };
  }

  /** Takes effect at once: on a dead network the socket's own close event can take minutes. */
  close(code) {
    if (this.#closed) return;
    this.#closed = true;
    clearTimeout(this.#opening);
    this.#socket.close();
    for (const id of this.#calls.keys()) this.#take(id).reject(new Lost());
    this.#streams.clear();
    this.#listener.closed(code);
  }

  #receive({ id, method, params, result, error }) {
    if (this.#closed) return;
    if (method) this.#listener.notified(method, params);
    // An error has no id when the gateway could not read the request at all.
    else if (!this.#calls.has(id)) this.close();
    else if (error) this.#take(id).reject(new Problem(error.message, error.code));
    else this.#take(id).resolve(result);
  }

  #receiveBinary(buffer) {
    const header = new DataView(buffer);
    const stream = header.getUint32(0);
    const listener = this.#streams.get(stream);
    const kind = STREAM_KINDS[header.getUint8(4)];
    if (!listener || !kind) return;
    if (kind === "ended") this.#streams.delete(stream);
    const data = new Uint8Array(buffer, HEADER_BYTES);
    if (kind === "packet") {
      const key = Boolean(header.getUint8(5) & 1);
      listener.packet({ key, timestamp: Number(header.getBigUint64(8)), data });
    } else listener[kind](JSON.parse(new TextDecoder().decode(data)));
  }

  #take(id) {
    const call = this.#calls.get(id);
    this.#calls.delete(id);
    clearTimeout(call.timer);
    return call;
  }
}
