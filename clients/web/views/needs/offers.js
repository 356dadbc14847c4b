// What this device could still be set up for. It shows only while nothing waits.

import { showNote } from "../../kit/dialog.js";
import { button, h, redrawn, section } from "../../kit/dom.js";
import { link, list } from "../../kit/list.js";
import {
  HOME_SCREEN,
  installLack,
  passkeysLack,
  pushLack,
  untrusted,
} from "../../state/abilities.js";
import { may } from "../../state/store.js";
import { needsOf } from "../../state/waits.js";
import { askAddPasskey } from "../settings/passkeys.js";
import { askTurnOnPush } from "../settings/push.js";
import { openTrust } from "../settings/trust.js";

const OFFERS = {
  trust: ["shield", "Trust this gateway", "For passkeys and notifications", openTrust],
  passkey: ["key", "Add a passkey", "Allow with your face or fingerprint", askAddPasskey],
  push: ["bell", "Turn on notifications", "Hear of approvals while away", askTurnOnPush],
  install: [
    "install",
    "Install the app",
    "Open Pinky from its own icon",
    (app) => app.browser.install(),
  ],
  homeScreen: ["install", "Add to Home Screen", "Notifications need it", explainHomeScreen],
};

function offersOf(state) {
  const { browser, session, push } = state;
  return [
    untrusted(state)?.guide && "trust",
    !passkeysLack(state) && !session.passkeys && "passkey",
    !pushLack(state) && push && !push.on && may(state, "answer") && "push",
    !browser.installed && !installLack(state) && "install",
    !browser.installed && browser.system === "ios" && "homeScreen",
  ].filter(Boolean);
}

export function offersView(app) {
  const rows = h("div", {});
  const later = button(".link", decline, "Not now");
  const element = section(".minor.setup", "Set up this device", rows, later);
  const draw = redrawn(rows, (names) =>
    list(
      names.map((name) => {
        const [symbol, title, detail, take] = OFFERS[name];
        return link({ symbol, tone: "accent", title, detail }, () => take(app));
      }),
    ),
  );
  let declined = false;

  function decline() {
    declined = true;
    app.notices.show("They are all under Settings.");
    element.hidden = true;
    document.querySelector("main h2").focus();
  }

  function update(state) {
    const names = state.unlocked && !declined && !needsOf(state).length ? offersOf(state) : [];
    element.hidden = !names.length;
    draw(names);
  }

  return { element, update };
}

function explainHomeScreen({ store }) {
  const steps = [
    HOME_SCREEN,
    "Open Pinky from the Home Screen.",
    "If it asks to be paired, come back here, choose Settings › Paired devices › Pair another " +
      "device, and copy the link into it.",
  ];
  const content = h(
    "ol.steps",
    {},
    steps.map((step) => h("li", {}, step)),
  );
  showNote(store, { title: "Add to Home Screen", content, stands: () => true });
}
