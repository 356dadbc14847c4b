// Reads a part of the history again whenever it may have changed, while it is in sight.

import { Lost, Problem } from "../gateway/problems.js";
import { h } from "./dom.js";
import { prose } from "./text.js";

const REFRESH_MS = 1500;
const REST_FACTOR = 4; // A slow network or a long task is asked less often.

/**
 * `load()` gives whether to look again soon, and `failed()` hears that it threw a problem, which
 * `element` shows. `forget()` is called as the page locks. No late answer can follow that, since
 * locking ends the connection. It is also called after a wipe, if nothing is read again.
 */
export function follower({ store }, { load, failed, forget }) {
  const element = h("p.problem", { role: "alert" });
  let inSight = false;
  let wipesSeen = store.state.wipes;
  let news, timer, busy, again, told;

  function tell(message) {
    if (message !== told) element.replaceChildren(...(message ? prose(message) : []));
    told = message;
  }

  async function attempt() {
    try {
      const unfinished = await load();
      tell("");
      return unfinished;
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      if (error instanceof Lost) return false;
      failed();
      tell(error.message);
      return true;
    }
  }

  /** A record may be stored just after the news of it, so news is followed up once. */
  async function refresh({ followUp = false } = {}) {
    clearTimeout(timer);
    if (!inSight || document.hidden || !store.state.unlocked) return;
    again = busy;
    if (busy) return;
    busy = true;
    const started = performance.now();
    const unfinished = await attempt().finally(() => (busy = false));
    const rest = Math.max(REFRESH_MS, REST_FACTOR * (performance.now() - started));
    if (again) refresh({ followUp: true });
    else if (unfinished || followUp) timer = setTimeout(refresh, rest);
  }

  function update({ unlocked, status, historyNews, wipes }) {
    const [before, wiped] = [news, wipes !== wipesSeen];
    wipesSeen = wipes;
    news = unlocked && JSON.stringify([status.devices, status.waiting, historyNews]);
    if (news === before) return;
    if (!news || (wiped && (!inSight || document.hidden))) {
      tell("");
      forget();
    }
    refresh({ followUp: true });
  }

  function shown(value) {
    if (value === inSight) return;
    inSight = value;
    if (inSight) document.addEventListener("visibilitychange", refresh);
    else document.removeEventListener("visibilitychange", refresh);
    refresh({ followUp: true });
  }

  return { element, refresh, update, shown };
}
