// A phone's state in words.

import { hindrances } from "../state/waits.js";

export const MODES = { "read-only": "Read-only", "watch-only": "Watch-only" };

/** Why a phone's task waits. The title follows the phone's name. */
export function waitWords(phone, mine) {
  const said = (title, detail, icon) => ({ title, detail, icon });
  switch (hindrances(phone)[0]) {
    case "disconnected":
    case "absent":
      return said("cannot be used", phoneAdvice(phone), "alert");
    case "locked":
      return said("is locked", "Unlock it from here, or on the phone.", "lock");
    case "paused":
      return said("is paused", "Its agent waits until you resume it.", "clock");
    default:
      if (phone.taken_over_by) {
        const title = mine ? "is in your hands" : "has been taken over";
        return said(title, "Its agent waits until it is handed back.", "hand");
      }
      return said("needs your hand", `${whereToAct(phone)} Then hand it back.`, "hand");
  }
}

function whereToAct({ in_background }) {
  return in_background
    ? "Take over here: the task is on a background display, which the phone does not show."
    : "Take over here, or use the phone itself.";
}

/** The gateway words its advice on a paused connection for an agent. */
export function phoneAdvice({ state, advice }) {
  return state === "disconnected"
    ? "Pinky leaves this phone alone until you connect it again."
    : advice;
}

export const GOES_ON = "Agents wait until it is put down.";

export function phoneState(phone, mine) {
  const { state, paused, task, locked, handed_over, taken_over_by, yielded } = phone;
  if (state === "disconnected") return { label: "Connection paused", tone: "calm" };
  if (state === "needs_setup") return { label: "Needs setup", tone: "warn" };
  if (state === "offline") return { label: "Offline", tone: "calm" };
  if (yielded) return { label: "In use", tone: "calm" };
  if (taken_over_by) return { label: mine ? "You're in control" : "Taken over", tone: "warn" };
  if (handed_over) return { label: "Needs you", tone: "warn" };
  if (locked) return { label: "Locked", tone: "warn" };
  if (paused) return { label: "Paused", tone: "warn" };
  return task ? { label: "Working", tone: "accent" } : { label: "Ready", tone: "good" };
}
