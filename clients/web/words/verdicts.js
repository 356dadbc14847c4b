// What became of an approval, in words.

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

/** For an Allow that holds less far than was asked. */
export function shortfall(lift) {
  const extent = lift === "task" ? "for this task only" : "for this one step only";
  return `Pinky could not keep that answer. It holds ${extent}.`;
}
