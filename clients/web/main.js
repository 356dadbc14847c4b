// Wires the page together. Views read the store and call the gateway; only `Gateway` and
// `Pairing` write the store.

import { Gateway } from "./gateway.js";
import { Pairing, takeCode } from "./pairing.js";
import { Store } from "./state.js";
import { noticesView } from "./view-notices.js";
import { pageView } from "./view-page.js";

const code = takeCode();
const store = new Store();
const gateway = new Gateway(store);
const notices = noticesView();
const pairing = new Pairing(store, { paired: () => gateway.connect(), tell: notices.show });
const page = pageView({ store, gateway, pairing, notices });

document.body.append(page.element, notices.element);
store.watch(page.update);

if (code) pairing.begin(code);
else gateway.connect();

addEventListener("hashchange", () => {
  const pasted = takeCode();
  if (pasted) pairing.begin(pasted);
});
