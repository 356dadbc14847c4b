// The sheets by which a person takes a phone, gives it back, connects it and unlocks it.

import { Problem, WRONG_PASSPHRASE } from "../../gateway/problems.js";
import { connectionLost } from "../../kit/dialog.js";
import { button, h } from "../../kit/dom.js";
import { field } from "../../kit/form.js";
import { foreign } from "../../kit/text.js";
import { byId, isMe } from "../../state/store.js";

const phoneOf = ({ status }, id) => byId(status.devices, id);
const about = (...words) => h("p.muted", {}, ...words);

/** `moot(phone)` says why the question no longer stands, if it does not. */
function ask({ prove }, id, { moot, ...question }) {
  function obstacle(state) {
    if (state.connection !== "open") return connectionLost();
    const phone = phoneOf(state, id);
    const reason = phone ? moot?.(phone) : "That phone was removed.";
    return reason && h("p", {}, reason);
  }
  return prove({ obstacle, ...question });
}

/** Like the others, resolves to whether it was done. A card has an `obstacle` of its own. */
export function askTakeOver(app, id, obstacle) {
  const { name, task, taken_over_by, yielded } = phoneOf(app.store.state, id);
  const other = taken_over_by && !yielded && !isMe(app.store.state, taken_over_by);
  return ask(app, id, {
    title: yielded ? "Keep this phone?" : "Take over this phone?",
    about: about(
      other && [foreign(taken_over_by), " has it now. "],
      task ? "The agent waits until you hand " : "Agents wait until you hand ",
      foreign(name),
      " back.",
      task && " A step that waits for your answer is not sent.",
    ),
    plain: !other,
    confirm: yielded ? "Keep it" : "Take over",
    submit: (proof) => app.gateway.takeOver(id, proof),
    ...(obstacle && { obstacle }),
  });
}

export async function takeOverAndWatch(app, id, obstacle) {
  if (await askTakeOver(app, id, obstacle)) app.watch(id);
}

export function askHandBack(app, id) {
  const { store, gateway, notices } = app;
  const { name, task, paused } = phoneOf(store.state, id);
  const note = field("note", "Note for the agent (optional)", { placeholder: "What you did" });
  return ask(app, id, {
    title: "Hand this phone back?",
    about: about(
      task ? "The agent goes on from whatever " : "Agents will be able to use ",
      foreign(name),
      task ? " shows now." : " again.",
      paused && " This ends its pause too.",
    ),
    fields: [task && note],
    plain: !task,
    confirm: "Hand back",
    async submit(proof, { note, passphrase }) {
      // Most sheets open on the passphrase, so habit may have typed it here.
      if (passphrase && note?.includes(passphrase)) {
        throw new Problem("The note holds your passphrase, which no agent may see. Take it out.");
      }
      await gateway.resume(id, proof, note);
      notices.show("Handed back.");
    },
    moot(phone) {
      if (task && phone.task?.id !== task.id) return "That task has ended.";
      return !phone.handed_over && "The phone has been handed back already.";
    },
  });
}

export function askSharing(app, id) {
  const { name, shared, lacks } = phoneOf(app.store.state, id);
  const then = shared
    ? ", its agent will wait until you hand it back."
    : ", its agent will wait, and go on by itself when you put it down.";
  const unfelt = lacks.includes("touches") && " It notices another app or screen, but not a touch.";
  return ask(app, id, {
    title: shared ? "Turn off shared mode?" : "Turn on shared mode?",
    about: about(
      shared ? "Once you take " : "When you use ",
      foreign(name),
      then,
      !shared && unfelt,
    ),
    plain: true,
    confirm: shared ? "Turn off" : "Turn on",
    submit: (proof) =>
      app.gateway.act("phones.set_options", { device: id, shared: !shared }, proof),
  });
}

export function askResume(app, id) {
  const { store, gateway } = app;
  const { name } = phoneOf(store.state, id);
  return ask(app, id, {
    title: "Resume this phone?",
    about: about("Agents will be able to use ", foreign(name), " again."),
    plain: true,
    confirm: "Resume",
    submit: (proof) => gateway.resume(id, proof),
    // Resuming would end that too, under the hands of whoever has the phone.
    moot: (phone) => phone.handed_over && "The phone has been handed over. Use Hand back.",
  });
}

export function askConnect(app, id) {
  const { store, gateway } = app;
  const { name } = phoneOf(store.state, id);
  return ask(app, id, {
    title: "Connect to this phone again?",
    about: about("Pinky will be able to see and use ", foreign(name), " again."),
    plain: true,
    confirm: "Connect",
    submit: (proof) => gateway.act("phones.connect", { device: id }, proof),
    moot: (phone) => phone.state !== "disconnected" && "Its connection is no longer paused.",
  });
}

export function askUnlock(app, id) {
  const { store, gateway, notices } = app;
  const { name, has_pin, lacks, locked: awaited } = phoneOf(store.state, id);
  // Browsers neither save a one-time code nor fill a saved password into it.
  const typed = field("pin", "Phone's PIN or password, if it has one", {
    type: "password",
    autocomplete: "one-time-code",
    enterkeyhint: "next",
  });
  const input = typed.querySelector("input");
  const instead = button(".link", typeInstead, "Type the PIN instead");
  const words = about();

  function useSaved(saved) {
    if (lacks.includes("pin")) {
      typed.hidden = input.disabled = instead.hidden = true;
      const otherwise = ". If it has one, use the phone.";
      words.replaceChildren("Pinky cannot enter a passcode on ", foreign(name), otherwise);
      return;
    }
    typed.hidden = input.disabled = saved;
    instead.hidden = !saved;
    words.replaceChildren(
      saved ? "Pinky enters the saved PIN on " : "Pinky enters the PIN once on ",
      foreign(name),
      saved ? ". No agent sees it." : ". It is not kept, and no agent sees it.",
    );
  }

  function typeInstead() {
    useSaved(false);
    input.focus();
  }

  async function submit(proof, { pin = "" }) {
    try {
      await gateway.unlockPhone(id, proof, pin);
      notices.show("The phone is unlocked.");
    } catch (error) {
      if (error.code === WRONG_PASSPHRASE) input.value = pin; // It was not tried.
      if (!phoneOf(store.state, id)?.has_pin) useSaved(false); // A wrong one is forgotten.
      throw error;
    }
  }

  useSaved(has_pin);
  return ask(app, id, {
    title: "Unlock this phone?",
    about: words,
    fields: [typed, instead],
    confirm: "Unlock phone",
    submit,
    moot: (phone) =>
      awaited && !phone.locked && "No task waits for this phone to be unlocked any more.",
  });
}
