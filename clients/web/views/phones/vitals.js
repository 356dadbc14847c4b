// What a phone says of itself. It is asked only while this is unfolded.

import { button, h, redrawn } from "../../kit/dom.js";
import { follower } from "../../kit/following.js";
import { foreign } from "../../kit/text.js";
import { may } from "../../state/store.js";
import { askUnlock } from "./handling.js";

const LINKS = { usb: "USB", wifi: "Wi-Fi", virtual: "Virtual" };

export function vitalsView(app, device) {
  const list = h("dl", {});
  const draw = redrawn(list, (details) => (details ? facts(details) : []));
  const unlock = button(".small", () => askUnlock(app, device), "Unlock phone");
  unlock.hidden = true;

  function show(details) {
    draw(details);
    unlock.hidden = !details?.locked || !may(app.store.state, "answer");
  }

  /** No news tells that a phone with no task was unlocked, so a locked one is asked again. */
  async function load() {
    const details = await app.gateway.call("phones.details", { device });
    show(details);
    return Boolean(details.locked);
  }

  const forget = () => show(null);
  const following = follower(app, { load, failed: forget, forget });
  const ontoggle = () => following.shown(element.open);
  const summary = h("summary.muted", {}, "Battery and more");
  const element = h("details.vitals", { ontoggle }, summary, following.element, list, unlock);

  function update(phone, state) {
    element.hidden = !state.unlocked || phone.state !== "ready";
    if (element.hidden) element.open = false;
    following.update(state);
  }

  return { element, update };
}

function facts({ model, system, battery, connection, locked, app }) {
  const said = {
    Model: model && foreign(model),
    System: system && foreign(system),
    Battery: battery && `${battery.level}%${battery.charging ? ", charging" : ""}`,
    Connection: LINKS[connection],
    Screen: locked !== null && (locked ? "Locked or off" : "Unlocked"),
    "In front": app && (app.home ? "Home screen" : foreign(app.name)),
  };
  return Object.entries(said).flatMap(([name, words]) =>
    words ? [h("dt.muted", {}, name), h("dd.clamp", {}, words)] : [],
  );
}
