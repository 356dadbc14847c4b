// The guide to installing the gateway's own CA, for each kind of device.

import { button, h, redrawn } from "../../kit/dom.js";
import { hint } from "../../kit/list.js";
import { openScreen } from "../../kit/screen.js";
import { foreign, prose } from "../../kit/text.js";

const GUIDES = {
  ios: [
    "iPhone",
    "In Safari, download the certificate and choose Allow.",
    "Open Settings › General › VPN & Device Management, and choose the downloaded profile.",
    "Under More Details, check the fingerprint. Then go back and choose Install.",
    "Open Settings › General › About › Certificate Trust Settings, and turn on full trust for it.",
  ],
  android: [
    "Android",
    "Download the certificate. If Android says that it cannot install it, close that message.",
    "Search Settings for “CA certificate”. It is under Encryption & credentials › Install a certificate.",
    "Choose Install anyway, and then the downloaded file.",
    "Check the fingerprint under Trusted credentials › User, and remove it if that differs.",
  ],
  macintosh: [
    "Mac",
    "Download the certificate and open it, which adds it to Keychain Access.",
    "Double-click it there, and check the fingerprint under Details.",
    "Under Trust, set Secure Sockets Layer to Always Trust, and close the window.",
  ],
  windows: [
    "Windows",
    "Download the certificate. In its folder, `certutil -hashfile pinky-ca.crt SHA256` shows the fingerprint.",
    "Open the file, and choose Install Certificate and Current User.",
    "Place it in the store called Trusted Root Certification Authorities.",
  ],
  firefox: [
    "Firefox",
    "Save the certificate. Firefox keeps a list of its own, on a computer.",
    "Search Settings for “certificates”, open the list, and under Authorities choose Import.",
    "Choose View and check the fingerprint. Then trust it to identify websites.",
  ],
};
const LAST_STEP =
  "Close the browser fully, and open this page or your pairing link again. It should give no warning.";

export function openTrust(app) {
  const { browser, trust } = app.store.state;
  const { url, name, fingerprint, limited_to } = trust.authority;
  const steps = h("ol.steps", {});
  const drawSteps = redrawn(steps, (kind) =>
    [...GUIDES[kind].slice(1), LAST_STEP].map((step) => h("li", {}, prose(step))),
  );
  const kinds = Object.keys(GUIDES).map((kind) => [
    kind,
    button("", () => choose(kind), GUIDES[kind][0]),
  ]);

  function choose(chosen) {
    for (const [kind, each] of kinds) each.setAttribute("aria-pressed", kind === chosen);
    drawSteps(chosen);
  }

  const ownList = browser.firefox && browser.system !== "android";
  choose(ownList || !GUIDES[browser.system] ? "firefox" : browser.system);
  const fact = (term, ...words) => [h("dt.caption", {}, term), h("dd", {}, ...words)];
  const content = [
    hint(
      "This gateway signs its own certificate. Passkeys and notifications work only on a device " +
        "that trusts its CA, and an iPhone may not connect at all until then.",
    ),
    h(
      "dl.authority.panel",
      {},
      fact("Name", foreign(name)),
      fact("It can vouch only for", foreign(limited_to.join(", "))),
      fact("SHA-256 fingerprint", h("span.fingerprint", {}, spaced(fingerprint))),
    ),
    hint(
      prose(
        "Someone between you and the gateway could forge this page. Compare the fingerprint that " +
          "your device shows with what `pinky doctor` prints on the gateway's machine.",
      ),
    ),
    h("a.button.primary", { href: url }, "Download the certificate"),
    h(
      "div.segments",
      { role: "group", "aria-label": "Kind of device" },
      kinds.map(([, each]) => each),
    ),
    steps,
  ];
  openScreen(app, "Trust this gateway", content, { public: true, unpaired: true });
}

/** In pairs, as devices show it. */
function spaced(fingerprint) {
  return fingerprint
    .toUpperCase()
    .match(/[0-9A-F]{2}/g)
    .join(" ");
}
