// The choice of how much a new agent may use. Nothing is chosen until the person chooses.

import { Problem } from "../../gateway/problems.js";
import { h } from "../../kit/dom.js";
import { choice, field } from "../../kit/form.js";
import { foreign } from "../../kit/text.js";

const SCOPES = new Map([
  ["watch-only", ["Watch-only", "It sees the screen and touches nothing."]],
  ["read-only", ["Read-only", "It browses and changes nothing."]],
  ["everything", ["Everything", "It acts in every app that is not blocked."]],
  // Last, so that its field and no wider choice unfolds under the finger.
  ["apps", ["Only some apps", "It acts in the apps that you name."]],
]);

export function scopeFields() {
  const apps = field("apps", "Apps, with commas between them", { required: "", disabled: "" });
  apps.hidden = true;
  const onchange = ({ target }) => {
    apps.hidden = apps.querySelector("input").disabled = target.value !== "apps";
  };
  const choices = [...SCOPES].map(([value, [name, meaning]]) =>
    choice({ type: "radio", name: "scope", value, required: "" }, false, name, meaning),
  );
  return [h("fieldset", { "aria-label": "Access", onchange }, choices), apps];
}

export function chosenScope({ scope, apps }) {
  if (scope !== "apps") return scope;
  // The gateway would read this word as the widest scope, not as an app's name.
  if (apps.split(",").some((app) => app.replace(/\P{L}/gu, "").toLowerCase() === "everything")) {
    throw new Problem("That names no app. Give the app's id, or choose Everything above.");
  }
  return apps;
}

export function scopeName(scope) {
  return SCOPES.get(scope)?.[0] ?? ["only ", foreign(scope)];
}
