// Forms that make one call and show what went wrong with it.

import { h, uniqueId } from "./dom.js";
import { Problem } from "./rpc.js";
import { prose } from "./text.js";

const MAX_TEXT = 4096;

export function field(label, attributes = {}) {
  const input = h("input", {
    id: uniqueId(),
    maxlength: MAX_TEXT,
    autocomplete: "off",
    enterkeyhint: "go",
    ...attributes,
  });
  return h("div.field", {}, h("label", { for: input.id }, label), input);
}

export function passphraseField(label = "Passphrase") {
  return field(label, { type: "password", required: "" });
}

/** `submit` gets each field's value. Passphrases leave their fields before it is called. */
export function formView({ fields, confirm, beside, submit, busyChanged }) {
  const inputs = fields.map((each) => each.querySelector("input"));
  const problem = h("p.problem", { id: uniqueId(), role: "alert" });
  const go = h("button.primary", { type: "submit" }, confirm);
  const element = h("form", { onsubmit }, fields, problem, h("div.buttons", {}, beside, go));
  for (const input of inputs) input.setAttribute("aria-describedby", problem.id);
  let busy = false;

  function setBusy(value) {
    busy = value;
    go.setAttribute("aria-disabled", busy);
    go.classList.toggle("busy", busy);
    busyChanged?.(busy);
  }

  function showProblem(message) {
    problem.replaceChildren(...(message ? prose(message) : []));
    inputs[0].setAttribute("aria-invalid", Boolean(message));
  }

  function take(input) {
    // The gateway cannot read a message that holds half a character.
    const value = input.value.toWellFormed();
    if (input.type === "password") input.value = "";
    return value;
  }

  async function onsubmit(event) {
    event.preventDefault();
    if (busy) return;
    showProblem("");
    setBusy(true);
    try {
      await submit(...inputs.map(take));
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      showProblem(error.message);
      inputs[0].focus();
    } finally {
      setBusy(false);
    }
  }

  return {
    element,
    clear() {
      element.reset();
      showProblem("");
    },
  };
}
