// Turns a one-time link into this browser's cookie.

import { isPad } from "../state/abilities.js";
import { isPaired, pair, Status } from "./http.js";
import { Problem } from "./problems.js";

const NO_COOKIE =
  "This browser did not keep Pinky's cookie. Allow cookies for this address, " +
  "then get a new link with `pinky invite`.";
const STILL_PAIRED = "That link is used or too old. This browser stays paired as before.";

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
export function browserName({ userAgent, maxTouchPoints }) {
  const first = (table) => table.find(([pattern]) => pattern.test(userAgent))?.[1];
  const system = isPad({ userAgent, maxTouchPoints }) ? "iPad" : first(SYSTEMS);
  return [first(BROWSERS) ?? "A browser", system].filter(Boolean).join(" on ");
}

function read(fragment) {
  const fields = new URLSearchParams(fragment);
  return fields.has("code") ? { code: fields.get("code"), role: fields.get("role") } : null;
}

/** The link's code and role, which are gone from the address bar and the tab's history on return. */
export function takeLink() {
  const link = read(location.hash.slice(1));
  if (link) history.replaceState(history.state, "", location.pathname);
  return link;
}

export class Pairing {
  #store;
  #listener;
  #link;
  #serial = 0;

  /** The listener hears `paired()`, `cancelled()` and `tell(message)`. */
  constructor(store, listener) {
    this.#store = store;
    this.#listener = listener;
  }

  /** The code is not spent until the person accepts. */
  offer(link) {
    this.#link = link;
    this.#show({ step: "offered", role: link.role, serial: ++this.#serial });
  }

  /** Throws what the form should show. */
  paste(text) {
    const link = read(text.trim().split("#")[1] ?? "");
    if (!link) throw new Problem("That is no pairing link. Copy all of it, with its `#code=`.");
    this.offer(link);
  }

  /** The link on offer, for the same gateway at another address. */
  linkAt(origin) {
    return `${origin}/#${new URLSearchParams(this.#link)}`;
  }

  cancel() {
    this.#listener.cancelled();
    this.#show(null);
  }

  async accept() {
    const link = this.#link;
    this.#show({ step: "working" });
    const refusal = await this.#post({}).catch((problem) => problem);
    const paired = await isPaired().catch(() => null);
    if (link !== this.#link) return;
    if (!refusal) return this.#finish(paired);
    if (refusal.code === Status.PASSPHRASE_NEEDED) {
      const { person, first } = refusal.body;
      return this.#show({ step: "joining", person, first });
    }
    if (paired) {
      this.#listener.tell(refusal.code === Status.SPENT ? STILL_PAIRED : refusal.message);
      return this.cancel();
    }
    const mayPass = paired === null || !refusal.code || refusal.code === Status.THROTTLED;
    this.#show({ step: "failed", message: refusal.message, mayPass });
  }

  /** For someone who has no passphrase yet. Throws what the form should show. */
  async join(passphrase) {
    await this.#post({ passphrase });
    this.#listener.tell("Your passphrase is set. Enter it to unlock.");
    this.#finish(await isPaired().catch(() => null));
  }

  async #post(fields) {
    await pair({ code: this.#link.code, name: browserName(navigator), ...fields });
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
