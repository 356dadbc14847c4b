// For those who govern: who else may watch and approve, and on which phones.

import { Problem } from "../../gateway/problems.js";
import { button, h } from "../../kit/dom.js";
import { choice, field } from "../../kit/form.js";
import { fetchedView, hint, link, list, row } from "../../kit/list.js";
import { openScreen } from "../../kit/screen.js";
import { foreign } from "../../kit/text.js";
import { byId } from "../../state/store.js";
import { ROLES, standing } from "../../words/people.js";
import { askForLink } from "./link.js";

const MAX_NAME = 100;
const PHONE = "phone:";
const about = (...words) => h("p.muted", {}, ...words);

function summary({ store }, person) {
  const { session, status } = store.state;
  const note = person.id === session.person.id ? " · You" : !person.joined && " · Not joined yet";
  const detail = [foreign(standing(person, status.devices)), note];
  return { symbol: "people", title: foreign(person.name), detail };
}

export function openPeople(app) {
  const people = fetchedView(app, "people.list", (all) =>
    list(all.map((person) => link(summary(app, person), () => openPerson(app, person.id)))),
  );
  const add = () =>
    askForLink(app, {
      title: "Add a person",
      fields: personFields(app, { name: "", role: "approver", phones: null }),
      label: "Your passphrase",
      confirm: "Add",
      call: (values) => ["people.add", chosen(values)],
    }).then(people.reload);
  openScreen(app, "People", [
    hint("Everyone has a passphrase of their own, so the history says who decided."),
    people,
    button(".primary", add, "Add a person"),
  ]);
}

function openPerson(app, id) {
  const details = fetchedView(app, "people.list", (all) => {
    const person = byId(all, id);
    if (!person) return hint("This person has been removed.");
    const other = !person.first && id !== app.store.state.session.person.id;
    const act = (ask) => () => ask(app, person).then(details.reload);
    const remove = async () => (await askRemove(app, person)) && close();
    return [
      list(row(summary(app, person))),
      list(
        link({ title: person.first ? "Rename" : "Change name, role or phones" }, act(askChange)),
        link({ title: "Pair a device of theirs" }, act(askPair)),
      ),
      other &&
        list(
          link({ title: "Reset", detail: "For a lost passphrase", danger: true }, act(askReset)),
          link({ title: "Remove", danger: true }, remove),
        ),
    ];
  });
  const close = openScreen(app, "Person", [details]);
}

function askChange(app, person) {
  return app.prove({
    title: "Change this person",
    fields: personFields(app, person),
    label: "Your passphrase",
    confirm: "Save",
    submit(proof, values) {
      const wanted = chosen(values);
      const params = { person: person.id, ...wanted, ...(!wanted.phones && { all: true }) };
      return app.gateway.actOnSelf("people.set", params, proof);
    },
  });
}

function askPair(app, { id, name }) {
  return askForLink(app, {
    title: "Pair a device of theirs?",
    about: about("You get a QR code that pairs one device for ", foreign(name), "."),
    whose: name,
    plain: true,
    label: "Your passphrase",
    confirm: "Show the code",
    call: () => ["links.create", { person: id }],
  });
}

function askReset(app, { id, name }) {
  return askForLink(app, {
    title: "Reset this person?",
    about: about(
      foreign(name),
      " loses their passphrase, passkeys and devices, and gets a new link.",
    ),
    label: "Your passphrase",
    confirm: "Reset",
    call: () => ["people.reset", { person: id }],
  });
}

function askRemove({ gateway, prove }, { id, name }) {
  return prove({
    title: "Remove this person?",
    about: about(foreign(name), " is cut off at once. The history keeps what they decided."),
    label: "Your passphrase",
    confirm: "Remove",
    submit: (proof) => gateway.act("people.remove", { person: id }, proof),
  });
}

/** The first owner stays an owner of every phone. */
function personFields({ store }, { name, role, phones, first }) {
  const named = field("name", "Name", { value: name, required: "", maxlength: MAX_NAME });
  if (first) return [named];
  const roles = [...ROLES].map(([value, [title, meaning]]) =>
    choice({ type: "radio", name: "role", value }, value === role, title, meaning),
  );
  const { devices } = store.state.status;
  const ids = new Set([...devices.map(({ id }) => id), ...(phones ?? [])]);
  const each = [...ids].map((id) => {
    const title = foreign(byId(devices, id)?.name ?? id);
    return choice({ type: "checkbox", name: PHONE + id }, phones?.includes(id), title);
  });
  const some = h("div.some", {}, each);
  const limit = choice({ type: "checkbox", name: "limited" }, phones, "Only some phones");
  some.hidden = !phones;
  limit.addEventListener("change", ({ target }) => (some.hidden = !target.checked));
  return [
    named,
    h("fieldset", { "aria-label": "Role" }, roles),
    ids.size > 0 && h("fieldset", { "aria-label": "Phones" }, limit, some),
  ];
}

function chosen({ name, role, limited, ...values }) {
  if (!limited) return { name, role };
  const ticked = Object.keys(values).filter((key) => key.startsWith(PHONE));
  if (!ticked.length) throw new Problem("Choose at least one phone, or untick Only some phones.");
  return { name, role, phones: ticked.map((key) => key.slice(PHONE.length)) };
}
