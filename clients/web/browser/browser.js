// What this browser can do at this address, on its way into the store.
// state/abilities.js judges it.

import { trust } from "../gateway/http.js";
import { isPad } from "../state/abilities.js";

export class Browser {
  #store;
  #installPrompt = null;

  constructor(store) {
    this.#store = store;
    this.#note({ ...facts(), worker: "serviceWorker" in navigator ? "starting" : "absent" });
    addEventListener("beforeinstallprompt", (event) => {
      event.preventDefault(); // The browser's own bar would cover the answers.
      this.#installPrompt = event;
      this.#note({ installable: true });
    });
    addEventListener("appinstalled", () => this.#note({ installed: true, installable: false }));
    // A permission is changed in the system's settings, with the page out of sight.
    document.addEventListener("visibilitychange", () => this.review());
  }

  async start() {
    await Promise.all([this.#learnTrust(), this.#startWorker(), this.#tryVideo()]);
  }

  review() {
    this.#note({ permission: facts().permission });
    this.#learnTrust();
  }

  /** Shows the browser's own question, which it lets a page ask once. */
  async install() {
    this.#note({ installable: false });
    await this.#installPrompt.prompt();
  }

  async #learnTrust() {
    if (this.#store.state.trust) return;
    const found = await trust().catch(() => null);
    if (found) this.#store.change(() => ({ trust: found }));
  }

  async #startWorker() {
    if (!navigator.serviceWorker) return;
    try {
      await navigator.serviceWorker.register("worker.js");
    } catch (error) {
      return this.#note({ worker: "refused", refusal: error.message });
    }
    await navigator.serviceWorker.ready;
    this.#note({ worker: "ready" });
  }

  async #tryVideo() {
    const asked = window.VideoDecoder?.isConfigSupported({ codec: "avc1.42c01f" });
    this.#note({ h264: (await asked?.catch(() => null))?.supported });
  }

  #note(news) {
    this.#store.change(({ browser }) => ({ browser: { ...browser, ...news } }));
  }
}

function facts() {
  const { userAgent } = navigator;
  const ios = /iPhone|iPad/.test(userAgent) || isPad(navigator);
  const system = ios ? "ios" : userAgent.match(/Android|Macintosh|Windows/)?.[0].toLowerCase();
  return {
    address: location.origin,
    secure: isSecureContext,
    system: system ?? "other",
    firefox: /Firefox\//.test(userAgent),
    installed: matchMedia("(display-mode: standalone)").matches || navigator.standalone === true,
    passkeys: "PublicKeyCredential" in window,
    push: "PushManager" in window && "Notification" in window,
    permission: window.Notification?.permission,
    video: "VideoDecoder" in window,
  };
}
