// What is unavailable in this browser, why, and the fix. No network and no DOM.
// A lack is `{why, fix}`, with `guide` if installing the gateway's CA is the fix, and `address` if
// it is another address. Where nothing lacks there is null.

const isAddress = (host) => /^[\d.]+$|:/.test(host);

/** Safari on an iPad calls itself a Mac. */
export const isPad = ({ userAgent, maxTouchPoints }) =>
  /Macintosh/.test(userAgent) && maxTouchPoints > 1;

function plainHttp({ browser }) {
  return (
    !browser.secure && {
      why: "This address is plain HTTP, where browsers turn it off.",
      fix: "Open the gateway's https address, which `pinky status` shows.",
    }
  );
}

/** No page is told of a warning that was clicked through, but its worker is then refused. */
export function untrusted({ browser, trust }) {
  if (browser.worker !== "refused" || !browser.address.startsWith("https:")) return null;
  // Only Chromium names the cause.
  if (!/certificate|SSL/i.test(browser.refusal) && !trust?.authority) return null;
  const why =
    "This browser does not trust the gateway's certificate. Passing its warning is not enough.";
  if (trust?.authority)
    return { why, fix: "Install the gateway's CA on this device.", guide: true };
  const fix =
    "Open the page by a name that the certificate covers, and check that it has not expired.";
  return { why, fix };
}

const insecure = (state) => plainHttp(state) || untrusted(state);

function unnamed({ browser, trust }) {
  const url = new URL(browser.address);
  if (!isAddress(url.hostname)) return null;
  const why = `Passkeys need a host name, and ${url.hostname} is an IP address.`;
  const address = namedAddress(url, trust);
  return address
    ? { why, fix: `Open ${address} instead, and pair there.`, address }
    : { why, fix: "Give the gateway a name in its `hostnames` setting, and pair there." };
}

/** The gateway's other names may be ones that its certificate does not cover. */
function namedAddress(url, trust) {
  const linked = trust && new URL(trust.web_url);
  if (linked && !isAddress(linked.hostname)) return linked.origin;
  const name = /^127\.|^\[::1]$/.test(url.hostname)
    ? url.protocol === "http:" && "localhost"
    : trust?.authority?.limited_to.find((each) => !isAddress(each));
  return name && Object.assign(new URL(url), { hostname: name }).origin;
}

function unless(able, why, fix) {
  return able ? null : { why, fix };
}

export const HOME_SCREEN = "In Safari, tap Share and then Add to Home Screen.";

export function passkeysLack(state) {
  return (
    insecure(state) ||
    unnamed(state) ||
    unless(
      state.browser.passkeys,
      "This browser has no passkeys.",
      "Use a current Safari, Chrome, Edge or Firefox, and not the browser inside another app.",
    )
  );
}

export function pushLack(state) {
  const { system, installed, push, worker, refusal, permission } = state.browser;
  const ios = system === "ios";
  return (
    insecure(state) ||
    unless(
      !ios || installed,
      "An iPhone or iPad notifies only for pages on its Home Screen.",
      `${HOME_SCREEN} Open Pinky from there.`,
    ) ||
    unless(
      push && worker !== "absent",
      "This browser has no Web Push.",
      ios
        ? "Update to iOS 16.4 or later, and exempt Pinky from Lockdown Mode."
        : "Use a current browser, outside a private window.",
    ) ||
    unless(
      worker !== "refused",
      `The browser refused Pinky's service worker: ${refusal}`,
      "Let this site store data, outside a private window, and reload.",
    ) ||
    unless(
      permission !== "denied",
      "Notifications are blocked for this page.",
      ios
        ? "Allow them in Settings › Notifications › Pinky."
        : "Allow them in the browser's settings for this site.",
    )
  );
}

export function installLack(state) {
  const { system, installed, installable, firefox } = state.browser;
  if (installed) return null;
  return (
    insecure(state) ||
    unless(system !== "ios", "An iPhone or iPad lets no page install itself.", HOME_SCREEN) ||
    unless(
      installable,
      "The browser has not offered to install the page. It may be installed already.",
      firefox && system !== "android"
        ? "Keep a tab open, or install it from Chrome, Edge or Safari."
        : "Look in its menu for Install, Add to Home screen or Add to Dock.",
    )
  );
}

export function videoLack(state) {
  return (
    plainHttp(state) ||
    unless(
      state.browser.video,
      "This browser has no WebCodecs, so a live screen comes as a series of pictures.",
      "Use a current Safari, Chrome or Edge, or Firefox on a computer.",
    ) ||
    unless(
      state.browser.h264 !== false,
      "This browser cannot decode H.264, so a live screen comes as a series of pictures.",
      "Use Safari, Chrome or Edge, or install the system's H.264 codec.",
    )
  );
}
