// The phone's own keys, and a field from which text goes to it.

import { button, h } from "../../kit/dom.js";
import { MAX_TEXT } from "../../kit/form.js";
import { iconOf } from "../../kit/icons.js";

const SYMBOLS = {
  back: "M16.5 5.5v13L6 12z",
  home: "M12 5.5a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13z",
  recents: "M6.5 6.5h11v11h-11z",
  wake: "M12 4v7.5M7.5 6.8a7 7 0 1 0 9 0",
  type: "M5 6.5h14a2 2 0 0 1 2 2v7a2 2 0 0 1-2 2H5a2 2 0 0 1-2-2v-7a2 2 0 0 1 2-2zM7 10.3h.1m3.2 0h.1m3.2 0h.1m3.2 0h.1M8 14h8",
  delete: "M9 6h10a1.5 1.5 0 0 1 1.5 1.5v9A1.5 1.5 0 0 1 19 18H9l-5.5-6zm2.5 3.5 5 5m0-5-5 5",
  enter: "M19 6v5.5a2.5 2.5 0 0 1-2.5 2.5H5.5m4-4-4 4 4 4",
  send: "M12 19V5.5M6.5 11 12 5.5l5.5 5.5",
};

function key(symbol, name, onclick) {
  const element = button(".live-key", onclick, iconOf(SYMBOLS[symbol]), name);
  // The field keeps the focus, and so its keyboard stays up.
  element.addEventListener("mousedown", (event) => event.preventDefault());
  return element;
}

export function keysView(hand, handBack) {
  const press = (name) => hand.send("steer.key", { key: name });
  const typing = typingView(hand, press);
  const type = key("type", "Type", () => showTyping(typing.element.hidden));
  const recents = key("recents", "Recents", () => press("recents"));
  const keys = h(
    "div.live-keys",
    { role: "group", "aria-label": "The phone's keys" },
    key("back", "Back", () => press("back")),
    key("home", "Home", () => press("home")),
    recents,
    key("wake", "Wake", () => press("wake")),
    type,
  );
  const leave = button(".primary", handBack, "Hand back");
  const element = h("div.live-hand", {}, typing.element, keys, leave);

  function showTyping(open) {
    typing.element.hidden = !open;
    type.setAttribute("aria-expanded", open);
    if (open) typing.input.focus();
  }

  function update(steering, lacks = []) {
    recents.hidden = lacks.includes("recents");
    element.hidden = !steering;
    if (steering) return;
    showTyping(false);
    typing.input.value = "";
  }

  showTyping(false);
  return { element, update };
}

/** Text goes whole, since a phone's keyboard or an input method rewrites it as it is typed. */
function typingView(hand, press) {
  const input = h("input", {
    "aria-label": "Text for the phone",
    placeholder: "Text to send",
    maxlength: MAX_TEXT,
    enterkeyhint: "send",
    // It may be a password.
    autocomplete: "off",
    autocapitalize: "none",
    autocorrect: "off",
    spellcheck: "false",
    onkeydown,
  });
  const element = h(
    "form.live-typing",
    { onsubmit },
    input,
    key("send", "Send", sendText),
    key("delete", "Delete", () => press("delete")),
    key("enter", "Enter", async () => (await sendText()) && press("enter")),
  );
  let sending = Promise.resolve(true);

  /** Gives whether all text so far has reached the phone. What has not comes back to the field. */
  function sendText() {
    const text = input.value;
    if (!text) return sending;
    input.value = "";
    const whole = text.replace(/\p{Surrogate}/gu, ""); // The gateway cannot read half a character.
    const sent = hand.send("steer.text", { text: whole }).then((took) => {
      if (!took && !element.hidden) input.value = text + input.value;
      if (sending === sent) sending = Promise.resolve(true);
      return took;
    });
    return (sending = sent);
  }

  async function onsubmit(event) {
    event.preventDefault();
    if (input.value) sendText();
    else if (await sending) press("enter");
  }

  function onkeydown(event) {
    // A key that is held to empty the field must not go on into the phone's.
    if (event.key === "Backspace" && !input.value && !event.repeat) press("delete");
  }

  return { element, input };
}
