// Modal dialogs. Each is made for one use, about one thing, and is never pointed at another.

import { onBack } from "../browser/back.js";
import { may } from "../state/store.js";
import { stopped } from "../words/figures.js";
import { button, h, uniqueId } from "./dom.js";
import { formView } from "./form.js";
import { holdAll } from "./steady.js";

/** A modal dialog takes the page out of the accessibility tree, so it repeats the page's marker. */
function marker() {
  return h("p.unseen.marker", {}, document.getElementById("marker").textContent);
}

const isHeld = (dialog) => dialog.getAttribute("closedby") === "none";

/** Shows the dialog, and tells `update` of each state. Resolves once it has closed. */
export function showDialog(store, dialog, update) {
  dialog.append(marker());
  document.body.append(dialog);
  dialog.showModal();
  const closed = onBack(() => !isHeld(dialog) && dialog.close());
  // Safari does not know `closedby`.
  dialog.addEventListener("cancel", (event) => isHeld(dialog) && event.preventDefault());
  const unwatch = store.watch(update);
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      unwatch();
      closed();
      dialog.remove();
      holdAll();
      resolve();
    });
  });
}

export function sheet(title, ...content) {
  const heading = h("h2", { id: uniqueId(), tabindex: -1 }, title);
  return h("dialog.sheet", { "aria-labelledby": heading.id, closedby: "any" }, heading, ...content);
}

/** A sheet to read. It closes by itself when `stands(state)` stops being true. */
export function showNote(store, { title, content, stands }) {
  const dialog = sheet(
    title,
    content,
    button("", () => dialog.close(), "Done"),
  );
  dialog.querySelector("h2").autofocus = true;
  return showDialog(store, dialog, (state) => stands(state) || dialog.close());
}

/**
 * Asks for some fields, and closes once `submit` succeeds. Resolves to whether it did.
 * When `obstacle(state)` gives something to show, that replaces the question for good.
 */
export async function showSheet(app, question) {
  const { store } = app;
  const { title, about, submit, obstacle, problem, formOf = formView, ...options } = question;
  const cancel = button("", () => dialog.close(), "Cancel");
  const stop = stopAllView(app);
  let done = false;
  const form = formOf({
    ...options,
    beside: cancel,
    async submit(...values) {
      await submit(...values);
      done = true;
      dialog.close();
    },
    busyChanged(busy) {
      cancel.disabled = busy; // A call that has left cannot be taken back.
      dialog.setAttribute("closedby", busy ? "none" : "any");
      if (busy && may(store.state, "answer")) dialog.append(stop);
      else stop.remove();
      update(store.state);
    },
  });
  const dialog = sheet(title, about, form.element);
  const heading = dialog.querySelector("h2");
  const notice = h("div.obstacle", { role: "alert", tabindex: -1 });
  let toldUnlocked = false;

  function tell(reason, { unlocked }) {
    notice.replaceChildren(reason);
    toldUnlocked = unlocked;
  }

  function update(state) {
    // The reason may quote a screen.
    if (toldUnlocked && !state.unlocked) tell(obstacle(state) || connectionLost(), state);
    const reason = dialog.open && form.element.isConnected && !cancel.disabled && obstacle(state);
    if (!reason) return;
    form.clear();
    heading.textContent = "This can no longer be answered here";
    // The sheet stays, and takes the focus, so that the rest of a passphrase goes nowhere.
    tell(reason, state);
    dialog.replaceChildren(
      heading,
      notice,
      button("", () => dialog.close(), "Close"),
      marker(),
    );
    notice.focus();
  }

  (form.element.querySelector("input:enabled") ?? heading).autofocus = true;
  const closed = showDialog(store, dialog, update);
  if (problem) form.showProblem(problem);
  await closed;
  return done;
}

/** For a sheet that cannot be closed, and so keeps the tabs' own Stop all out of reach. */
function stopAllView({ gateway, notices }) {
  const stopAll = () => notices.report(gateway.stopAll(), stopped);
  return button(".small.danger.stop-anyway", stopAll, "Stop all");
}

export function connectionLost() {
  return h("p", {}, "The connection to Pinky was lost. Try again once it is back.");
}
