// The page before the passphrase: it shows that approvals wait, and nothing of a screen.

import { h, keyed, redrawn, section } from "./dom.js";
import { icon } from "./icons.js";
import { byId } from "./state.js";
import { steadyButton } from "./steady.js";
import { foreign } from "./text.js";
import { formView, passphraseField } from "./view-form.js";
import { count, verdict } from "./wording.js";

export function lockedView(app) {
  const form = formView({
    fields: [passphraseField()],
    confirm: "Unlock",
    submit: ({ passphrase }) => app.gateway.unlock(passphrase),
  });
  const summary = h("p.muted", { "aria-live": "polite" });
  const list = h("ul.rows", { "aria-label": "Waiting approvals" });
  const element = section(".locked.panel", "Locked", summary, form.element, list);
  element.prepend(h("div.emblem.accent", {}, icon("lock")));
  const drawSummary = redrawn(summary, (waiting) =>
    waiting
      ? [h("strong", {}, `${count(waiting, "approval")} waiting.`), " Unlock to see and allow."]
      : "Nothing is waiting. Unlock to see approvals as they come.",
  );
  const drawRows = keyed(list, (each) => waitingRow(app, each));

  function update({ connection, unlocked, status }) {
    element.hidden = unlocked || connection !== "open";
    if (element.hidden) form.clear();
    drawSummary(status.waiting.length);
    drawRows(element.hidden ? [] : status.waiting);
  }

  return { element, update };
}

function waitingRow({ store, gateway, notices }, { id, kind, device }) {
  const name = byId(store.state.status.devices, device)?.name ?? device;
  const { title, detail } = verdict({ kind, state: "denied" });
  const deny = () => notices.report(gateway.deny(id), () => `${title}. ${detail}`);
  const words = h("p.clamp", {}, kind === "agent" ? "A new agent" : ["A step on ", foreign(name)]);
  return { element: h("li.row", {}, words, steadyButton(".small", deny, "Deny")) };
}
