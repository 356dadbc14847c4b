// Whether a person is looking: the gateway is told, a page left alone locks, and the icon counts.

import { needsOf } from "../state/waits.js";
import { HOME } from "./navigation.js";

const LOCK_AFTER_MS = 5 * 60_000;

export function followAttention({ store, gateway, navigation }) {
  let leftAt = null;
  let timer;
  let wasUnlocked = false;

  function attend() {
    if (store.state.unlocked) gateway.notify("session.attend", { present: !document.hidden });
  }

  function look() {
    // A phone freezes the timers of a hidden page, so the time is checked on return too.
    if (leftAt !== null && Date.now() - leftAt >= LOCK_AFTER_MS) gateway.lock();
    clearTimeout(timer);
    leftAt = document.hidden ? Date.now() : null;
    if (document.hidden) timer = setTimeout(() => gateway.lock(), LOCK_AFTER_MS);
    attend();
  }

  document.addEventListener("visibilitychange", look);
  store.watch(({ unlocked }) => {
    if (unlocked && !wasUnlocked && document.hidden) look();
    wasUnlocked = unlocked;
  });
  navigator.serviceWorker?.addEventListener("message", () => navigation.go(HOME));
  store.watch(badge());
}

/** Notifications go with the last thing that waited, whoever answered it, or with the pairing. */
function badge() {
  let shown = null;
  return async (state) => {
    const before = shown;
    shown = ["open", "unpaired"].includes(state.connection) ? needsOf(state).length : null;
    if (shown === null || shown === before) return;
    navigator.setAppBadge?.(shown).catch(() => {});
    if (shown) return;
    const registration = await navigator.serviceWorker?.ready;
    const notifications = (await registration?.getNotifications?.()) ?? [];
    for (const each of notifications) if (!shown) each.close();
  };
}
