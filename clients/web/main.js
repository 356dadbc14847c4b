// Wires the page together. Views read the store and call the gateway; only the classes
// made here write the store.

import { followAttention } from "./attention.js";
import { followHistory } from "./back.js";
import { Browser } from "./browser.js";
import { Gateway } from "./gateway.js";
import { HOME, Navigation } from "./navigation.js";
import { Pairing, takeLink } from "./pairing.js";
import { Push } from "./push.js";
import { Store } from "./state.js";
import { Shots } from "./view-activity-shots.js";
import { liveView } from "./view-live.js";
import { noticesView } from "./view-notices.js";
import { pageView } from "./view-page.js";
import { prover } from "./view-proof.js";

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
