// The history in plain words. No network and no DOM.

const QUESTION = "The agent's question";

export const WIPED = "History was wiped, so this was dropped.";

export const OUTCOMES = {
  running: ["Running", "accent", "clock"],
  done: ["Agent says done", "good", "check"], // Even if its payment was denied.
  failed: ["Failed", "warn", "alert"],
  cancelled: ["Given up", "calm", "cross"],
  stopped: ["Stopped", "calm", "stop"],
  replaced: ["Replaced", "calm", "cross", "The agent began another task on this phone."],
  idle: ["Timed out", "calm", "clock", "The agent made no call for too long."],
  disconnected: ["Phone lost", "warn", "alert", "The phone was gone for too long."],
  interrupted: ["Interrupted", "warn", "alert", "The gateway stopped while it ran."],
};

// For a step that was turned down before Pinky looked at what it would touch.
const TOOLS = {
  phone_app: "Manage an app",
  phone_batch: "Several steps",
  phone_device: "Change a setting",
  phone_dismiss: "Close an overlay",
  phone_files: "Work with files",
  phone_fill: "Fill in a saved credential",
  phone_flow: "Run a flow",
  phone_handoff: "Ask for a hand",
  phone_key: "Press a key",
  phone_launch: "Open an app",
  phone_logs: "Read an app's logs",
  phone_pick: "Set a picker",
  phone_request_approval: "Ask a question",
};

const STATUSES = {
  uncertain: ["May have happened", "warn"],
  blocked_by_policy: ["Blocked by a rule", "warn"],
  approval_denied: ["Not allowed", "warn"],
  approval_pending: ["Never answered", "calm"],
  stale: ["The screen had changed", "calm"],
  user_took_over: ["Taken over", "calm"],
  device_locked: ["The phone was locked", "warn"],
  device_needs_setup: ["The phone needed setup", "warn"],
  device_offline: ["The phone was offline", "warn"],
  device_paused: ["The connection was paused", "calm"],
  device_busy: ["The phone was busy", "warn"],
  lease_held: ["Another task had the phone", "calm"],
  scope_denied: ["Outside the agent's scope", "warn"],
  unsupported: ["Not possible", "calm"],
  screen_unreadable: ["The screen was unreadable", "warn"],
  invalid_arguments: ["The agent's call was wrong", "calm"],
  internal_error: ["Pinky hit an error", "warn"],
};

const ALLOWED = { once: "Allowed once", task: "Allowed for this task", always: "Always allowed" };

// What comes between the person and the phone's name, and after it.
const DEEDS = {
  took_over: ["took over", "", "hand"],
  handed_back: ["handed back", "", "hand"],
  used: ["used", " while its task waited", "hand"],
  unlocked: ["unlocked", "", "lock"],
  failed_to_unlock: ["could not unlock", "", "alert"],
  saved_pin: ["saved the PIN of", "", "lock"],
  forgot_pin: ["had Pinky forget the PIN of", "", "lock"],
  added: ["added", "", "phone"],
  removed: ["removed", "", "phone"],
  connected: ["connected", " again", "link"],
  disconnected: ["paused the connection to", "", "link"],
  sent_file: ["sent a file to", "", "phone"],
  installed_app: ["installed an app on", "", "phone"],
  failed_to_send: ["could not send a file to", "", "alert"],
};

/** For a name that needs no wording, or that a newer gateway made up. */
function spelled(name) {
  return name[0].toUpperCase() + name.slice(1).replaceAll("_", " ");
}

export function outcomeWords({ outcome, started_by }) {
  if (outcome === "done" && started_by === "person") {
    return { label: "Ran to its end", tone: "good", icon: "check" };
  }
  const [label, tone, icon, detail] = OUTCOMES[outcome] ?? [spelled(outcome), "calm", "clock"];
  return { label, tone, icon, detail };
}

/** Pinky's own words stand in the summary of a task that no agent ended. */
export function isAgentsSummary({ outcome, started_by }) {
  return ["done", "failed", "cancelled"].includes(outcome) && started_by !== "person";
}

export function stepTitle({ description, tool }) {
  return description || TOOLS[tool] || spelled(tool.replace(/^phone_/, ""));
}

/** Nothing for a step that went as planned. */
export function stepStatus({ status, ended_at }, running) {
  if (running && ended_at === null) {
    const label = status === "approval_pending" ? "Waiting for an answer" : "Under way";
    return { label, tone: "accent" };
  }
  if (status === "settled") return null;
  const [label, tone] = STATUSES[status] ?? [spelled(status), "calm"];
  return { label, tone };
}

/** `label` reads on with "by" and who decided, and then `upshot`. */
export function approvalWords({ rule, state, lift, decided_by }) {
  const question = rule === QUESTION;
  const yes = question ? "Answered yes" : ALLOWED[lift];
  const allowed = (upshot) => ({ label: yes, upshot, icon: upshot ? "alert" : "check" });
  const unanswered = (label) => ({ label, icon: "clock", nobody: true });
  switch (state) {
    case "allowed":
    case "spent":
      return allowed("");
    case "denied":
      return { label: question ? "Answered no" : "Denied", icon: "cross" };
    case "stale":
      return allowed(", but the screen changed, so it was not sent");
    case "expired":
      return decided_by
        ? allowed(", but the agent did not come back for it")
        : unanswered("Nobody answered in time");
    case "open":
      return unanswered("Asked");
    default:
      return unanswered("Asked, and then withdrawn");
  }
}

export function deedWords({ kind }) {
  const [verb, ending, icon] = DEEDS[kind] ?? [kind.replaceAll("_", " "), "", "phone"];
  return { verb, ending, icon };
}
