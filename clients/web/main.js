// Wires the page together. Views read the store and call the gateway; only the classes
// made here write the store.

import { followAttention } from "./browser/attention.js";
import { followHistory } from "./browser/back.js";
import { Browser } from "./browser/browser.js";
import { HOME, Navigation } from "./browser/navigation.js";
import { Push } from "./browser/push.js";
import { Gateway } from "./gateway/gateway.js";
import { Pairing, takeLink } from "./gateway/pairing.js";
import { noticesView } from "./kit/notices.js";
import { prover } from "./kit/proof.js";
import { Store } from "./state/store.js";
import { Shots } from "./views/activity/shot-loader.js";
import { liveView } from "./views/live/live.js";
import { pageView } from "./views/shell/page.js";

const link = takeLink();
const store = new Store();
const browser = new Browser(store);
const gateway = new Gateway(store);
const navigation = new Navigation(store);
const notices = noticesView();
const pairing = new Pairing(store, {
  paired() {
    navigation.go(HOME);
    gateway.reconnect(); // The cookie may now be another person's.
  },
  cancelled: () => gateway.connect(),
  tell: notices.show,
});
const push = new Push(store, gateway);
const prove = prover({ store, gateway, notices });
const shots = new Shots(store, gateway);
const app = { store, browser, gateway, navigation, notices, pairing, push, prove, shots, watch };
const page = pageView(app);

/** Opens a phone's live screen. */
function watch(device) {
  navigation.open((close) => liveView({ ...app, device, close }), { full: true });
}

document.body.append(page.element, notices.element);
store.watch(page.update);
followHistory();
followAttention(app);
browser.start();

if (link) pairing.offer(link);
else gateway.connect();

addEventListener("hashchange", () => {
  const opened = takeLink();
  if (opened) pairing.offer(opened);
});
