// The page's words for numbers and states.

export function count(number, noun) {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}

export function stopped(tasks) {
  return tasks ? `Stopped ${count(tasks, "task")}.` : "No task was running.";
}

export function timeLeft(seconds) {
  if (seconds <= 0) return "Time is up";
  const minutes = Math.floor(seconds / 60);
  if (minutes >= 60) return `${Math.floor(minutes / 60)} h ${minutes % 60} min left`;
  return `${minutes}:${String(seconds % 60).padStart(2, "0")} left`;
}

/** What became of an approval: a title, one more sentence, a tone and an icon. */
export function verdict({ state, decided_by }) {
  const words = (title, detail, tone, icon) => ({ title, detail, tone, icon });
  switch (state) {
    case "allowed":
      return words("Allowed", "Not sent yet. Pinky checks the screen first.", "calm", "clock");
    case "spent":
      return words("Allowed and sent", "Pinky passed this one step to the phone.", "good", "check");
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
        "The task was stopped, paused or given up.",
        "calm",
        "cross",
      );
    default:
      return words(
        "Outcome unknown",
        "The connection was lost, so the step may have been sent. Look at the phone, or at `pinky history list`.",
        "warn",
        "alert",
      );
  }
}

export function phoneState({ state, paused, task }) {
  if (state === "needs_setup") return { label: "Needs setup", tone: "warn" };
  if (state === "offline") return { label: "Offline", tone: "calm" };
  if (paused) return { label: "Paused", tone: "warn" };
  return task ? { label: "Working", tone: "accent" } : { label: "Ready", tone: "good" };
}
