// Passes a computer's keys on to the phone while the picture has the focus.

// Tab is left out, since it is the way out of the picture.
const KEYS = {
  Enter: "enter",
  Backspace: "delete",
  Delete: "forward_delete",
  Escape: "escape",
  ArrowUp: "dpad_up",
  ArrowDown: "dpad_down",
  ArrowLeft: "dpad_left",
  ArrowRight: "dpad_right",
  PageUp: "page_up",
  PageDown: "page_down",
  Home: "line_start",
  End: "line_end",
};
const SHORTCUTS = { a: "select_all", c: "copy", x: "cut" };

/** `hand` is as for `steerByPointer`. */
export function steerByKeyboard(canvas, hand) {
  function send(event, method, params) {
    if (!hand.ready({ quietly: true })) return;
    event.preventDefault();
    hand.send(method, params);
  }

  canvas.addEventListener("keydown", (event) => {
    // Windows reports AltGr, which types a character, as Ctrl and Alt.
    const shortcut = (event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph");
    const key = (shortcut ? SHORTCUTS : KEYS)[event.key];
    if (key) send(event, "steer.key", { key });
    else if (!shortcut && [...event.key].length === 1)
      send(event, "steer.text", { text: event.key });
  });

  function paste(event) {
    const text = event.clipboardData.getData("text/plain");
    if (text) send(event, "steer.text", { text });
  }

  // Browsers differ in where they send a paste when no field has the focus.
  canvas.addEventListener("focus", () => document.addEventListener("paste", paste));
  canvas.addEventListener("blur", () => document.removeEventListener("paste", paste));
}
