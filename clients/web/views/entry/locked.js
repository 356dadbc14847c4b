// The page before a person has proved themselves: it shows what waits, and nothing of a screen.

import { button, h, keyed, redrawn, section } from "../../kit/dom.js";
import { icon } from "../../kit/icons.js";
import { hasPasskey, provingForm } from "../../kit/proof.js";
import { steadyButton } from "../../kit/steady.js";
import { foreign } from "../../kit/text.js";
import { byId, may } from "../../state/store.js";
import { waitsOf } from "../../state/waits.js";
import { stopped, waiting } from "../../words/figures.js";
import { waitWords } from "../../words/phones.js";
import { verdict } from "../../words/verdicts.js";
import { openAbilities } from "../settings/abilities.js";

export function lockedView(app) {
  const form = provingForm(app.gateway, {
    confirm: "Unlock",
    submit: (proof) => app.gateway.unlock(proof),
  });
  const summary = h("p.muted", { "aria-live": "polite" });
  const list = h("ul.rows", { "aria-label": "Waiting" });
  const element = section(".locked.panel", "Locked", summary, form.element, list);
  const abilities = button(".link", () => openAbilities(app), "What works in this browser");
  const porch = h("div.porch.column", {}, element, abilities);
  element.prepend(h("div.emblem.accent", {}, icon("lock")));
  const drawSummary = redrawn(summary, (approvals, phones) =>
    approvals + phones
      ? [h("strong", {}, `${waiting(approvals, phones)}.`), " Unlock this page to see and answer."]
      : "Nothing is waiting. Unlock to see approvals as they come.",
  );
  const drawRows = keyed(list, (each) => (each.phone ? phoneRow : approvalRow)(app, each));
  let offered = false;

  function update(state) {
    const { connection, unlocked, status } = state;
    element.hidden = unlocked || connection !== "open";
    if (element.hidden) form.clear();
    if (element.hidden || offered !== hasPasskey(state)) {
      offered = hasPasskey(state);
      form.reset({ offered });
    }
    const waits = waitsOf(status);
    drawSummary(status.waiting.length, waits.length);
    drawRows(element.hidden || !may(state, "answer") ? [] : [...status.waiting, ...waits]);
  }

  return { element: porch, update, shown: form.clear };
}

/** Without the agent's reason, which may quote the screen. */
function phoneRow({ gateway, notices }, { phone: { id } }) {
  const stop = () => notices.report(gateway.stop(id), stopped);
  const words = h("p.clamp", {});
  const draw = redrawn(words, (name, title) => [foreign(name), ` ${title}`]);
  return {
    element: h("li.row", {}, words, steadyButton(".small.danger", stop, "Stop")),
    update: ({ phone }) => draw(phone.name, waitWords(phone).title),
  };
}

const WAITING = { step: "A step", errand: "A request", question: "A question" };

function approvalRow({ store, gateway, notices }, { id, kind, device }) {
  const name = byId(store.state.status.devices, device)?.name ?? device;
  const { title, detail } = verdict({ kind, state: "denied" });
  const deny = () => notices.report(gateway.deny(id), () => `${title}. ${detail}`);
  const words = h(
    "p.clamp",
    {},
    kind === "agent" ? "A new agent" : [WAITING[kind], " on ", foreign(name)],
  );
  return { element: h("li.row", {}, words, steadyButton(".small", deny, "Deny")) };
}
