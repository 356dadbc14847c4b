// The screens that stand in for the page until this browser is paired and has reached Pinky.

import { button, h, redrawn, section } from "../../kit/dom.js";
import { field, formView, newPassphrase, newPassphraseFields } from "../../kit/form.js";
import { icon } from "../../kit/icons.js";
import { banner } from "../../kit/screen.js";
import { foreign, prose } from "../../kit/text.js";
import { passkeysLack, untrusted } from "../../state/abilities.js";
import { ROLES } from "../../words/people.js";
import { openAbilities } from "../settings/abilities.js";
import { linkField } from "../settings/link.js";
import { openTrust } from "../settings/trust.js";

const GONE = {
  revoked: [
    "Access revoked",
    "This browser was revoked, so it can no longer see or answer anything.",
  ],
  "signed-out": ["Signed out", "This browser can no longer see or answer anything."],
  forgotten: ["Pair again", "The gateway no longer knows this browser."],
};

/** Which screen the state calls for, if any. */
export function gateOf({ pairing, connection, status, ending }) {
  if (pairing) return { ...pairing, kind: pairing.step };
  if (connection === "unpaired") return status ? { kind: "gone", ending } : { kind: "unpaired" };
  if (connection === "outdated" || connection === "connecting") return { kind: connection };
  return status ? null : { kind: "unreachable" };
}

export function gateView(app) {
  const { gateway, pairing } = app;
  const screens = {
    connecting: () => waiting("Connecting…"),
    working: () => waiting("Pairing this browser…"),
    unpaired: () =>
      screen(
        "link",
        "Pair this browser",
        "Pinky shows approvals only to browsers that you have paired.",
        invitation(pairing),
      ),
    gone: ({ ending }) => screen("link", ...GONE[ending ?? "forgotten"], invitation(pairing)),
    offered: ({ role }) => offer(pairing, role),
    joining: ({ person, first }) =>
      screen(
        "lock",
        "Choose a passphrase",
        [
          first ? "You are this gateway's first owner." : joiningAs(person),
          " Pinky asks for your passphrase before it allows anything, so keep it from agents.",
        ].flat(),
        formView({
          fields: newPassphraseFields(),
          confirm: "Set passphrase",
          submit: (values) => pairing.join(newPassphrase(values)),
        }).element,
      ),
    failed: ({ message, mayPass }) =>
      screen(
        "alert",
        "Pairing failed",
        message,
        mayPass ? button(".primary", () => pairing.accept(), "Try again") : pasted(pairing),
      ),
    unreachable: () =>
      screen(
        "alert",
        "Cannot reach Pinky",
        "Check that the gateway runs, with `pinky status`. This page keeps trying.",
        button(".primary", () => gateway.connect(), "Try now"),
      ),
    outdated: () =>
      screen(
        "alert",
        "Pinky was updated",
        "This page is older than the gateway.",
        button(".primary", () => location.reload(), "Reload"),
      ),
  };
  const main = h("div", {});
  const draw = redrawn(main, (gate) => gate && screens[gate.kind](gate));
  const advice = adviceView(app);

  function update(state) {
    draw(gateOf(state));
    advice.update(state);
  }

  return { element: h("div.porch.column", {}, main, advice.element), update };
}

/** What is better seen to before a link is spent, or keeps a paired browser out. */
function adviceView(app) {
  const element = h("div.column", {});
  const draw = redrawn(element, (kind, distrust, address, inSafari) => [
    distrust &&
      banner(
        "This device does not trust the gateway yet",
        "Until it does, it has no passkeys or notifications, and an iPhone may not connect.",
        button(".small", () => openTrust(app), "Show me how"),
      ),
    kind === "offered" &&
      address &&
      tip(
        "For passkeys, use the gateway's name",
        "They do not work at an IP address.",
        h(
          "a.button.small",
          { href: app.pairing.linkAt(address) },
          `Open ${new URL(address).hostname}`,
        ),
      ),
    kind === "offered" &&
      inSafari &&
      tip(
        "For notifications, pair from the Home Screen",
        "Copy the link, tap Share and then Add to Home Screen, open Pinky there and paste it.",
        linkField(app.pairing.linkAt(location.origin)),
      ),
    button(".link", () => openAbilities(app), "What works in this browser"),
  ]);

  function update(state) {
    const { browser, trust } = state;
    const { kind, serial } = gateOf(state) ?? {};
    const ios = browser.system === "ios";
    // A WebSocket that never opens is all that iOS shows of it.
    const distrust = untrusted(state)?.guide || (ios && kind === "unreachable" && trust?.authority);
    element.hidden = ["connecting", "working"].includes(kind);
    draw(kind, Boolean(distrust), passkeysLack(state)?.address, ios && !browser.installed, serial);
  }

  return { element, update };
}

function tip(title, words, more) {
  return h("div.tip.stack.panel", {}, h("p", {}, h("strong", {}, title), " ", words), more);
}

function screen(symbol, title, message, ...more) {
  const words = typeof message === "string" ? prose(message) : message;
  const element = section(".gate.panel", title, h("p.muted", {}, words), ...more);
  element.prepend(h("div.emblem.accent", {}, icon(symbol)));
  return element;
}

function waiting(message) {
  return h("p.gate.waiting.muted", { role: "status" }, message);
}

function offer(pairing, role) {
  return screen(
    "link",
    "Pair this browser?",
    ROLES.has(role) ? `The link is for ${aRole(role)}, and works once.` : "The link works once.",
    banner(
      "Not on a phone that an agent drives",
      "An agent there could read your passphrase, or answer its own requests. " +
        "Use a device that is not connected to Pinky.",
    ),
    h(
      "div.buttons",
      {},
      button("", () => pairing.cancel(), "Cancel"),
      button(".primary", () => pairing.accept(), "Pair"),
    ),
  );
}

const aRole = (role) => `${role === "watcher" ? "a" : "an"} ${role}`;

function joiningAs({ name, role }) {
  return ["You join as ", foreign(name), `, ${aRole(role)}.`];
}

function invitation(pairing) {
  return [
    h(
      "ol.steps",
      {},
      h(
        "li",
        {},
        prose("Run `pinky invite` on the gateway's machine, or ask an owner for a link."),
      ),
      h("li", {}, "Scan its QR code with this device, or paste the link here."),
    ),
    pasted(pairing),
  ];
}

/** An app on an iPhone's Home Screen has cookies of its own, and no address bar. */
function pasted(pairing) {
  const attributes = { required: "", inputmode: "url", autocapitalize: "off", spellcheck: false };
  return formView({
    fields: [field("link", "Pairing link", attributes)],
    confirm: "Continue",
    submit: ({ link }) => pairing.paste(link),
  }).element;
}
