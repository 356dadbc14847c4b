// The page's words for numbers and states.

import { hindrances } from "./waits.js";

export function count(number, noun) {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

export function stopped(tasks) {
  return tasks ? `Stopped ${count(tasks, "task")}.` : "No task was running.";
}

export function waiting(approvals, phones) {
  const kinds = [approvals && count(approvals, "approval"), phones && count(phones, "phone")];
  return `${kinds.filter(Boolean).join(" and ")} waiting`;
}

export function timeLeft(seconds) {
  if (seconds <= 0) return "Time is up";
  const minutes = Math.floor(seconds / 60);
  if (minutes >= 60) return `${Math.floor(minutes / 60)} h ${minutes % 60} min left`;
  return `${clock(seconds)} left`;
}

export function size(bytes) {
  if (bytes < 1e6) return `${Math.ceil(bytes / 1e3)} kB`;
  return `${(bytes / 1e6).toLocaleString("en", { maximumFractionDigits: 1 })} MB`;
}

/** A place in a video. */
export function clock(seconds) {
  return `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;
}

export function day(seconds) {
  return new Date(seconds * 1000).toLocaleDateString([], { dateStyle: "medium" });
}

export const ROLES = new Map([
  ["watcher", ["Watcher", "Sees cards, screens and history, and changes nothing."]],
  ["approver", ["Approver", "Allows, denies, stops and takes over."]],
  [
    "owner",
    ["Owner", "Approves and sets up phones. With all phones, also rules, agents and people."],
  ],
]);

export const WATCHING = "You are a watcher, so someone else has to answer.";

/** A person's role, and the phones that it holds for. */
export function standing({ role, phones }, devices) {
  const name = (id) => devices.find((phone) => phone.id === id)?.name ?? id;
  return `${ROLES.get(role)?.[0] ?? role} · ${phones?.map(name).join(", ") ?? "All phones"}`;
}

const words = (title, detail, tone, icon) => ({ title, detail, tone, icon });

/** What became of an approval: a title, one more sentence, a tone and an icon. */
export function verdict(outcome) {
  const verdicts = { agent: agentVerdict, question: questionVerdict, errand: errandVerdict };
  return (verdicts[outcome.kind] ?? stepVerdict)(outcome);
}

export const GRANTS_NOTHING =
  "Your answer allows nothing by itself. Steps that your rules ask about will still ask.";

function questionVerdict({ state, decided_by }) {
  switch (state) {
    case "allowed":
      return words("Answered yes", "The agent has not heard it yet.", "calm", "clock");
    case "spent":
      return words("Answered yes", "That allows nothing by itself.", "good", "check");
    case "denied":
      return words("Answered no", "Pinky passes that on to the agent.", "calm", "cross");
    case "expired":
      return decided_by
        ? words(
            "Not heard: time ran out",
            "The agent did not come back for the yes.",
            "warn",
            "clock",
          )
        : words("Time ran out", "Nobody answered, which counts as no.", "calm", "clock");
    case "withdrawn":
      return words(
        "Question withdrawn",
        "The task was stopped, paused, taken over or given up.",
        "calm",
        "cross",
      );
    default:
      return words(
        "Outcome unknown",
        "The connection was lost, so the agent may have your answer. Look under Activity.",
        "warn",
        "alert",
      );
  }
}

export const RECORDINGS = "Recordings"; // A built-in rule. Its errand does nothing on the phone.
const RECORDING_VERDICTS = {
  spent: ["Allowed", "Pinky is telling the agent.", "calm", "clock"],
  sent: ["Allowed", "The agent can fetch the recording once, within 10 minutes.", "good", "check"],
  denied: ["Denied", "The agent's report has no video.", "calm", "cross"],
};

/** No screen is checked for an errand, and it is over only once the phone has done it. */
function errandVerdict(outcome) {
  if (outcome.rule === RECORDINGS && RECORDING_VERDICTS[outcome.state]) {
    return words(...RECORDING_VERDICTS[outcome.state]);
  }
  switch (outcome.state) {
    case "allowed":
      return words("Allowed", "Not started yet.", "calm", "clock");
    case "spent":
      return words("Allowed", "Pinky is doing it now.", "calm", "clock");
    case "sent":
      return words("Allowed and done", "Pinky did this on the phone.", "good", "check");
    case "not_sent":
      return words(
        "Allowed, but not done",
        "The phone refused or could not be reached.",
        "warn",
        "alert",
      );
    case "uncertain":
      return words(
        "Allowed, and may have been done",
        "The phone did not confirm it. Look at the phone before you allow it again.",
        "warn",
        "alert",
      );
    default:
      return stepVerdict(outcome);
  }
}

function agentVerdict({ state }) {
  switch (state) {
    case "allowed":
    case "spent":
      return words("Agent let in", "Your rules apply to all that it does.", "good", "check");
    case "denied":
      return words("Denied", "The agent was not let in.", "calm", "cross");
    case "expired":
      return words(
        "Not let in: time ran out",
        "Nobody answered, which counts as no.",
        "calm",
        "clock",
      );
    case "withdrawn":
      return words("Not let in: withdrawn", "The agent was stopped or removed.", "calm", "cross");
    default:
      return words(
        "Outcome unknown",
        "The connection was lost, so the agent may have been let in. Look at `pinky agent list`.",
        "warn",
        "alert",
      );
  }
}

function stepVerdict({ state, decided_by }) {
  switch (state) {
    case "allowed":
      return words("Allowed", "Not sent yet. Pinky checks the screen first.", "calm", "clock");
    case "spent":
      return words("Allowed", "Pinky is sending it to the phone.", "calm", "clock");
    case "sent":
      return words("Allowed and sent", "Pinky passed this step to the phone.", "good", "check");
    case "not_sent":
      return words(
        "Allowed, but not sent",
        "The phone refused the input or could not be reached.",
        "warn",
        "alert",
      );
    case "uncertain":
      return words(
        "Allowed, and may have been sent",
        "The phone did not confirm it. Look at the phone before you allow it again.",
        "warn",
        "alert",
      );
    case "denied":
      return words("Denied", "The step was not sent.", "calm", "cross");
    case "stale":
      return words("Not sent: the screen changed", "The agent has to ask again.", "warn", "alert");
    case "expired":
      return decided_by
        ? words(
            "Not sent: time ran out",
            "It was allowed, but the agent did not come back for it.",
            "warn",
            "clock",
          )
        : words("Not sent: time ran out", "Nobody answered, which counts as no.", "calm", "clock");
    case "withdrawn":
      return words(
        "Not sent: withdrawn",
        "The task was stopped, paused, taken over or given up.",
        "calm",
        "cross",
      );
    default:
      return words(
        "Outcome unknown",
        "The connection was lost, so the step may have been sent. Look at the phone, or under Activity.",
        "warn",
        "alert",
      );
  }
}

export const MODES = { "read-only": "Read-only", "watch-only": "Watch-only" };

/** For an Allow that holds less far than was asked. */
export function shortfall(lift) {
  const extent = lift === "task" ? "for this task only" : "for this one step only";
  return `Pinky could not keep that answer. It holds ${extent}.`;
}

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
