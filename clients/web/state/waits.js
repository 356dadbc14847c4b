// The phones whose task cannot go on until a person acts. No network and no DOM.

/** What a task's phone waits for, the first thing to do first. */
export function hindrances({ state, locked, handed_over, paused }) {
  return [
    state !== "ready" && (state === "disconnected" ? state : "absent"),
    state === "ready" && locked && "locked",
    handed_over ? "handed-over" : paused && "paused",
  ].filter(Boolean);
}

/** All that waits for a person, as far as a locked page knows it too. */
export function needsOf({ connection, status }) {
  return connection === "open" ? [...status.waiting, ...waitsOf(status)] : [];
}

/** `needs` outlasts its answer until the agent's next call, so it alone is no wait. */
export function waitsOf({ devices }) {
  return devices
    .filter((phone) => {
      const causes = hindrances(phone);
      return phone.task && (causes.includes("locked") || (phone.needs && causes.length > 0));
    })
    .map((phone) => ({ id: `task ${phone.task.id}`, phone }));
}
