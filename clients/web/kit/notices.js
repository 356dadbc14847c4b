// Brief messages: shown for a few seconds, or only spoken by a screen reader.

import { Problem } from "../gateway/problems.js";
import { h } from "./dom.js";
import { prose } from "./text.js";

const SHOWN_MS = 5000;

export function noticesView() {
  const toast = h("div.toast", { role: "status" });
  const spoken = h("div.unseen", { role: "log" });
  let timer;
  const unheard = []; // A modal dialog silences all live regions outside it.

  const isCovered = () => Boolean(document.querySelector("dialog[open]"));

  function speak(message) {
    if (isCovered()) {
      unheard.push(message);
      return;
    }
    const line = spoken.appendChild(h("p", {}, prose(message)));
    setTimeout(() => line.remove(), SHOWN_MS);
  }

  document.addEventListener("close", () => unheard.splice(0).forEach(speak), { capture: true });

  function show(message) {
    toast.replaceChildren(h("p", {}, prose(message)));
    if (isCovered()) unheard.push(message);
    clearTimeout(timer);
    timer = setTimeout(() => toast.replaceChildren(), SHOWN_MS);
  }

  return {
    element: h("div", {}, toast, spoken),
    show,
    speak,

    /** Shows why a call failed, or what `describe` makes of its result. */
    async report(call, describe) {
      try {
        const result = await call;
        if (describe) show(describe(result));
      } catch (error) {
        if (!(error instanceof Problem)) throw error;
        show(error.message);
      }
    },
  };
}
