// The one way in which a person proves themselves: their passkey, or else their passphrase.
// A proof is a function from the call to come to the parameter that vouches for it.

import { signWithPasskey } from "../browser/passkeys.js";
import { Lost, Problem, WRONG_PASSPHRASE } from "../gateway/problems.js";
import { connectionLost, showSheet } from "./dialog.js";
import { button } from "./dom.js";
import { formView, passphraseField } from "./form.js";
import { icon } from "./icons.js";

export function hasPasskey({ session }) {
  return session?.passkeys > 0 && "PublicKeyCredential" in window;
}

function byPasskey(gateway, signal) {
  return async (method, params) => {
    const options = await gateway.call("passkeys.challenge", { method, params }).catch((error) => {
      // It may have been removed on another device, which leaves the passphrase.
      throw error instanceof Lost ? error : new Problem(error.message, WRONG_PASSPHRASE);
    });
    return { passkey: await signWithPasskey(options, signal) };
  };
}

/** As `formView`, with `submit(proof, values)`. It starts on the passphrase until `reset` says. */
export function provingForm(gateway, { fields = [], label, submit, signal, ...options }) {
  const typed = passphraseField(label);
  const input = typed.querySelector("input");
  const other = button(".link", () => {
    choose(!byKey);
    form.clearProblem();
    if (!byKey) input.focus();
  });
  const key = icon("key");
  let byKey;

  function choose(passkey) {
    byKey = typed.hidden = input.disabled = passkey;
    input.value = "";
    other.textContent = passkey ? "Use your passphrase" : "Use your passkey";
    key.toggleAttribute("hidden", !passkey);
  }

  async function prove(values) {
    if (!byKey) return submit(async () => ({ passphrase: values.passphrase }), values);
    try {
      await submit(byPasskey(gateway, signal), values);
    } catch (error) {
      if (error.code === WRONG_PASSPHRASE) choose(false);
      throw error;
    }
  }

  function reset({ offered, first = offered }) {
    other.hidden = !offered;
    choose(first);
  }

  const form = formView({
    ...options,
    confirm: [key, options.confirm],
    fields: [...fields, typed],
    after: other,
    submit: prove,
  });
  reset({ offered: false });
  return { ...form, reset };
}

/**
 * Gives `prove(question)`, which resolves to whether `submit(proof, values)` succeeded.
 * A question is that of `showSheet`. With a passkey, one that is `plain` needs no sheet: the
 * button that was pressed has said it all. One that says `passkey: false` takes the passphrase.
 */
export function prover({ store, gateway, notices }) {
  let prompting = false;

  return async function prove({ plain, passkey = true, ...asked }) {
    if (prompting) return false;
    const question = { obstacle: whileConnected, ...asked };
    const offered = passkey && hasPasskey(store.state);
    // The system's prompt must not outlive its question.
    const moot = new AbortController();
    const unwatch = store.watch((state) => question.obstacle(state) && moot.abort());

    function inSheet(problem) {
      function formOf(options) {
        const form = provingForm(gateway, { ...options, signal: moot.signal });
        form.reset({ offered, first: offered && !problem });
        return form;
      }
      return showSheet({ store, gateway, notices }, { ...question, formOf, problem });
    }

    async function atOnce() {
      prompting = true;
      try {
        await question.submit(byPasskey(gateway, moot.signal), {});
        return true;
      } catch (error) {
        if (!(error instanceof Problem)) throw error;
        if (error.code === WRONG_PASSPHRASE || moot.signal.aborted) return inSheet(error);
        notices.show(error.message);
        return false;
      } finally {
        prompting = false;
      }
    }

    return (offered && plain ? atOnce() : inSheet()).finally(unwatch);
  };
}

export function whileConnected({ connection }) {
  return connection !== "open" && connectionLost();
}
