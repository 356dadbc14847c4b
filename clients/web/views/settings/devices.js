// The browsers and computers that are paired: a person's own, or everyone's for those who govern.

import { button, h } from "../../kit/dom.js";
import { action, fetchedView, hint, list, row } from "../../kit/list.js";
import { openScreen } from "../../kit/screen.js";
import { foreign } from "../../kit/text.js";
import { day } from "../../words/times.js";
import { askForLink } from "./link.js";

export function openDevices(app) {
  const me = app.store.state.session.person;
  const devices = fetchedView(app, "clients.list", (all) => {
    const others = all.filter((client) => client.person !== me.id);
    return [
      list(all.filter((client) => client.person === me.id).map(entry)),
      others.length > 0 &&
        h("div.minor", {}, h("h3", {}, "Other people's"), list(others.map(entry))),
    ];
  });

  function entry(client) {
    const whose = client.person === me.id ? [] : [foreign(client.person_name), " · "];
    const state = client.connected ? "Connected" : `Paired ${day(client.created_at)}`;
    const revoke = () => askRevoke(app, client).then(devices.reload);
    return row(
      {
        symbol: client.credential === "cookie" ? "phone" : "computer",
        tone: client.this ? "accent" : "calm",
        title: foreign(client.name),
        detail: [...whose, client.this ? "This browser" : state],
      },
      !client.this &&
        action("Revoke", `${client.name} of ${client.person_name}`, revoke, ".danger"),
    );
  }

  const pair = () =>
    askForLink(app, {
      title: "Pair another device?",
      about: h("p.muted", {}, "You get a QR code that pairs one more device as yours."),
      plain: true,
      confirm: "Show the code",
      call: () => ["links.create", {}],
    }).then(devices.reload);

  openScreen(app, "Paired devices", [
    hint(
      "A paired device can see status, deny and stop. Anything more takes a passphrase or passkey.",
    ),
    devices,
    button(".primary", pair, "Pair another device"),
  ]);
}

function askRevoke({ gateway, prove }, { id, name, person_name }) {
  return prove({
    title: "Revoke this device?",
    about: h(
      "p.muted",
      {},
      [foreign(name), ", of ", foreign(person_name)],
      ", is cut off at once, and the passkeys made on it stop working.",
    ),
    confirm: "Revoke",
    submit: (proof) => gateway.act("clients.revoke", { client: id }, proof),
  });
}

export function askSignOut({ gateway, prove }) {
  return prove({
    title: "Sign out of this browser?",
    about: h(
      "p.muted",
      {},
      "Its notifications and the passkeys made on it end. Coming back takes a new link.",
    ),
    confirm: "Sign out",
    submit: (proof) => gateway.signOut(proof),
  });
}
