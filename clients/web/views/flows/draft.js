// "Save as flow": what a finished task would become, before it is saved under a name.

import { CONFIRM, Problem } from "../../gateway/problems.js";
import { showSheet } from "../../kit/dialog.js";
import { button, h } from "../../kit/dom.js";
import { choice, field } from "../../kit/form.js";
import { icon } from "../../kit/icons.js";
import { action, fetchedView, hint } from "../../kit/list.js";
import { whileConnected } from "../../kit/proof.js";
import { openScreen } from "../../kit/screen.js";
import { foreign } from "../../kit/text.js";
import { WIPED } from "../../words/history.js";
import { openFlow } from "./flows.js";
import { flowParts } from "./parts.js";

const [MAX_NAME, MAX_PARAMETER] = [60, 40];

export function openDraft(app, task) {
  const named = new Map(); // The parameters that the person added, with their values in the task.
  const paramsOf = (more = []) => ({ task, parameters: Object.fromEntries([...named, ...more]) });
  const draft = fetchedView(app, "flows.draft", draw, paramsOf);
  const { wipes } = app.store.state;
  const wiped = (state) => state.wipes !== wipes;
  const obstacle = (state) => whileConnected(state) || (wiped(state) && h("p", {}, WIPED));
  const close = openScreen(app, "Save as flow", [{ ...draft, update }]);

  /** The draft quotes the task's screens, so a wipe ends it. */
  function update(state) {
    draft.update(state);
    if (!wiped(state)) return;
    queueMicrotask(close); // Not while the page draws.
    app.notices.show(WIPED);
  }

  function draw(flow) {
    const removal = (name) => named.has(name) && action("Remove", name, () => remove(name));
    return [
      hint("A flow does these steps again with no model. Each run can change its parameters."),
      flow.notes.length > 0 && notes(flow.notes),
      ...flowParts(flow, removal),
      button("", add, "Add a parameter"),
      button(".primary", () => save(flow), "Name and save"),
    ];
  }

  function remove(name) {
    named.delete(name);
    draft.reload();
  }

  function add() {
    const attributes = { required: "", dir: "auto", autocapitalize: "none" };
    showSheet(app, {
      title: "Add a parameter",
      about: h("p.muted", {}, "Name a text that this task touched or typed, such as a dish."),
      fields: [
        field("name", "Name, in one word", { ...attributes, maxlength: MAX_PARAMETER }),
        field("value", "The text, as the screen showed it", attributes),
      ],
      confirm: "Add",
      obstacle,
      async submit({ name, value }) {
        await app.gateway.call("flows.draft", paramsOf([[name.trim(), value]]));
        named.set(name.trim(), value);
        await draft.reload();
      },
    });
  }

  async function save({ text }) {
    const name = await askName(app, text, obstacle);
    if (!name) return;
    close();
    openFlow(app, name);
    app.notices.show("The flow is saved.");
  }
}

function notes(all) {
  const lines = all.map((note) => h("li", {}, foreign(note)));
  return h(
    "div.banner.warn",
    {},
    icon("alert"),
    h(
      "div.stack",
      {},
      h("strong", {}, "Not all of the task carries over"),
      h("ul.column", {}, lines),
    ),
  );
}

/** Gives the name that it was saved under, if it was. */
async function askName({ gateway, prove }, text, obstacle) {
  const named = field("name", "Name", { required: "", dir: "auto", maxlength: MAX_NAME });
  const replacing = choice({ type: "checkbox", name: "replace" }, false, "Replace that flow");
  let saved;

  function offerReplacing(offered) {
    replacing.hidden = !offered;
    replacing.querySelector("input").checked = false;
  }

  named.addEventListener("input", () => offerReplacing(false));
  offerReplacing(false);
  await prove({
    title: "Save this flow?",
    about: h(
      "p.muted",
      {},
      "Everyone who may watch can read it, with what was typed. A wipe leaves it.",
    ),
    fields: [named, replacing],
    confirm: "Save",
    obstacle,
    async submit(proof, { name, replace }) {
      try {
        const params = { name: name.trim(), text, replace: Boolean(replace) };
        saved = await gateway.act("flows.save", params, proof);
      } catch (error) {
        if (error.code !== CONFIRM) throw error;
        offerReplacing(true);
        throw new Problem("A flow has that name already. Choose another, or replace it.");
      }
    },
  });
  return saved?.name;
}
