// "Settings": who this is, and the way to everything that they can set.

import { ignoreProblem } from "../../gateway/problems.js";
import { h, redrawn, section } from "../../kit/dom.js";
import { newPassphrase, newPassphraseFields } from "../../kit/form.js";
import { hint, link, list } from "../../kit/list.js";
import { foreign } from "../../kit/text.js";
import { passkeysLack, pushLack } from "../../state/abilities.js";
import { may } from "../../state/store.js";
import { count } from "../../words/figures.js";
import { standing } from "../../words/people.js";
import { ABILITIES, openAbilities } from "./abilities.js";
import { askSignOut, openDevices } from "./devices.js";
import { openPasskeys } from "./passkeys.js";
import { openPeople } from "./people.js";
import { openPush } from "./push.js";

export function settingsView(app) {
  const content = h("div.column", {});
  const element = section("", "Settings", content);
  const entry = (symbol, title, detail, open) => link({ symbol, title, detail }, () => open(app));
  const draw = redrawn(content, ({ name, role, client, details, answers, governs, version }) => [
    h(
      "div.profile.panel",
      {},
      h("span.emblem.accent", { "aria-hidden": true }, [...name][0].toUpperCase()),
      h(
        "div",
        {},
        h("h3", {}, foreign(name)),
        h("p.muted", {}, foreign(role)),
        h("p.muted", {}, foreign(client)),
      ),
    ),
    list(
      entry("key", "Passkeys", details.passkeys, openPasskeys),
      answers && entry("bell", "Notifications", details.push, openPush),
      entry("lock", "Change passphrase", "", askPassphrase),
    ),
    list(
      entry("phone", "Paired devices", "Pair another, or revoke one", openDevices),
      governs && entry("people", "People", "Who may watch and approve", openPeople),
      entry("shield", "This browser", details.lacks, openAbilities),
    ),
    list(
      link({ title: "Lock now" }, () => app.gateway.lock()),
      link({ title: "Sign out", danger: true }, () => askSignOut(app)),
    ),
    hint(`Pinky ${version}`),
  ]);

  function update(state) {
    const { person, client } = state.session;
    draw({
      name: person.name,
      role: standing(person, state.status.devices),
      client: client.name,
      details: detailsOf(state),
      answers: may(state, "answer"),
      governs: may(state, "govern"),
      version: state.status.version,
    });
  }

  return { element, update };
}

function detailsOf(state) {
  const { session, push } = state;
  const lacks = ABILITIES.filter(([, lack]) => lack(state));
  const here = (lack, words) => (lack(state) ? "Unavailable here" : words);
  return {
    passkeys: here(
      passkeysLack,
      session.passkeys ? count(session.passkeys, "passkey") : "None yet",
    ),
    push: here(pushLack, push?.on ? (push.problem ? "The last one failed" : "On") : "Off"),
    lacks: lacks.length ? "What is unavailable, and why" : "Everything is available",
  };
}

async function askPassphrase(app) {
  const { gateway, notices, prove } = app;
  const changed = await prove({
    title: "Change your passphrase",
    about: h("p.muted", {}, "It changes on all your devices. Your passkeys stay."),
    fields: newPassphraseFields(),
    label: "Current passphrase",
    confirm: "Change",
    submit: (proof, values) =>
      gateway.act("people.set_passphrase", { new: newPassphrase(values) }, proof),
  });
  if (!changed) return;
  notices.show("Your passphrase is changed.");
  const passkeys = await gateway.call("passkeys.list").catch(ignoreProblem);
  if (passkeys?.length) openPasskeys(app, { outlasting: true });
}
