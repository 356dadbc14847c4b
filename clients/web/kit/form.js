// Forms that make one call and show what went wrong with it.

import { Problem, WRONG_PASSPHRASE } from "../gateway/problems.js";
import { h, uniqueId } from "./dom.js";
import { prose } from "./text.js";

export const MAX_TEXT = 4096;
const MIN_PASSPHRASE = 8;

export function field(name, label, attributes = {}) {
  const input = h("input", {
    name,
    id: uniqueId(),
    maxlength: MAX_TEXT,
    autocomplete: "off",
    enterkeyhint: "go",
    ...attributes,
  });
  return h("div.field", {}, h("label", { for: input.id }, label), input);
}

export function passphraseField(label = "Passphrase", name = "passphrase") {
  return field(name, label, { type: "password", required: "" });
}

export function newPassphraseFields() {
  return [
    passphraseField(`New passphrase, ${MIN_PASSPHRASE} characters or more`, "chosen"),
    passphraseField("The same again", "again"),
  ];
}

/** Of those fields' values. Throws what the form should show. */
export function newPassphrase({ chosen, again }) {
  if ([...chosen.trim()].length < MIN_PASSPHRASE) {
    throw new Problem(`That is too short. Use at least ${MIN_PASSPHRASE} characters.`);
  }
  if (chosen !== again) throw new Problem("The two differ. Type the same passphrase twice.");
  return chosen;
}

/** A radio button or a checkbox, with its name and what it means. */
export function choice(attributes, checked, name, meaning) {
  return h(
    "label.choice",
    {},
    h("input", { ...attributes, checked: checked ? "" : undefined }),
    h("span", {}, h("strong", {}, name), meaning && h("span.muted", {}, meaning)),
  );
}

/** `submit` gets the values by name. Secrets leave their fields before it is called. */
export function formView({ fields, confirm, beside, after, submit, busyChanged }) {
  const inputs = fields.filter(Boolean).flatMap((each) => [...each.querySelectorAll("input")]);
  const secrets = inputs.filter((input) => input.type === "password");
  const problem = h("p.problem", { id: uniqueId(), role: "alert" });
  const go = h("button.primary", { type: "submit" }, confirm);
  const buttons = h("div.buttons", {}, beside, go);
  const element = h("form", { onsubmit }, fields, problem, buttons, after);
  for (const input of inputs) input.setAttribute("aria-describedby", problem.id);
  let busy = false;

  function setBusy(value) {
    busy = value;
    go.setAttribute("aria-disabled", busy);
    go.classList.toggle("busy", busy);
    busyChanged?.(busy);
  }

  function clearProblem() {
    problem.replaceChildren();
    for (const input of inputs) input.removeAttribute("aria-invalid");
  }

  function showProblem({ message, code }) {
    const retyped =
      (code === WRONG_PASSPHRASE && element.elements.passphrase) ||
      [...secrets, ...inputs].find((input) => !input.disabled);
    problem.replaceChildren(...prose(message));
    retyped?.setAttribute("aria-invalid", true);
    retyped?.focus();
    problem.scrollIntoView({ block: "nearest" });
  }

  function take() {
    // A form's data holds no half character, which the gateway could not read.
    const values = Object.fromEntries(new FormData(element));
    for (const input of secrets) input.value = "";
    return values;
  }

  async function onsubmit(event) {
    event.preventDefault();
    if (busy) return;
    clearProblem();
    setBusy(true);
    try {
      await submit(take());
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      showProblem(error);
    } finally {
      setBusy(false);
    }
  }

  return {
    element,
    clearProblem,
    showProblem,
    clear() {
      element.reset();
      clearProblem();
    },
  };
}
