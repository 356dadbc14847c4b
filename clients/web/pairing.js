// Turns a one-time link into this browser's cookie.

import { isPaired, pair, Status } from "./http.js";

const NO_COOKIE =
  "This browser did not keep Pinky's cookie. Allow cookies for this address, " +
  "then get a new link with `pinky invite`.";

// In order: most browsers also claim to be the ones after them.
const BROWSERS = [
  [/Edg(e|A|iOS)?\//, "Edge"],
  [/OPR\//, "Opera"],
  [/SamsungBrowser\//, "Samsung Internet"],
  [/Firefox\/|FxiOS\//, "Firefox"],
  [/Chrome\/|CriOS\//, "Chrome"],
  [/Safari\//, "Safari"],
];
const SYSTEMS = [
  [/Android/, "Android"],
  [/iPhone/, "iPhone"],
  [/iPad/, "iPad"],
  [/CrOS/, "ChromeOS"],
  [/Macintosh/, "Mac"],
  [/Windows/, "Windows"],
  [/Linux/, "Linux"],
];

/** What the history calls this browser. */
export function browserName(userAgent) {
  const first = (table) => table.find(([pattern]) => pattern.test(userAgent))?.[1];
  return [first(BROWSERS) ?? "A browser", first(SYSTEMS)].filter(Boolean).join(" on ");
}

/** The link's code, which is gone from the address bar and the tab's history on return. */
export function takeCode() {
  const code = new URLSearchParams(location.hash.slice(1)).get("code");
  if (code !== null) history.replaceState(null, "", location.pathname);
  return code;
}

export class Pairing {
  #store;
  #listener;
  #code;

  /** The listener hears `paired()`, and `tell(message)` for what needs no screen of its own. */
  constructor(store, listener) {
    this.#store = store;
    this.#listener = listener;
  }

  async begin(code = this.#code) {
    this.#code = code;
    this.#show({ step: "working" });
    const refusal = await this.#post({}).catch((problem) => problem);
    const paired = await isPaired().catch(() => null);
    if (code !== this.#code) return;
    if (!refusal) return this.#finish(paired);
    if (refusal.code === Status.PASSPHRASE_NEEDED) return this.#show({ step: "first-owner" });
    if (paired) {
      if (refusal.code !== Status.SPENT) this.#listener.tell(refusal.message);
      return this.#finish(paired);
    }
    const mayPass = paired === null || !refusal.code || refusal.code === Status.THROTTLED;
    this.#show({ step: "failed", message: refusal.message, mayPass });
  }

  /** Throws what the form should show. */
  async becomeOwner(passphrase) {
    await this.#post({ passphrase });
    this.#listener.tell("Your passphrase is set. Enter it to unlock.");
    this.#finish(await isPaired().catch(() => null));
  }

  async #post(fields) {
    await pair({ code: this.#code, name: browserName(navigator.userAgent), ...fields });
  }

  #finish(paired) {
    if (paired === false) return this.#show({ step: "failed", message: NO_COOKIE });
    this.#listener.paired();
    this.#show(null);
  }

  #show(pairing) {
    this.#store.change(() => ({ pairing }));
  }
}
