// The page's words for people and their roles.

export const ROLES = new Map([
  ["watcher", ["Watcher", "Sees cards, screens and history, and changes nothing."]],
  ["approver", ["Approver", "Allows, denies, stops and takes over."]],
  [
    "owner",
    ["Owner", "Approves and sets up phones. With all phones, also rules, agents and people."],
  ],
]);

export const WATCHING = "You are a watcher, so someone else has to answer.";

/** A person's role, and the phones that it holds for. */
export function standing({ role, phones }, devices) {
  const name = (id) => devices.find((phone) => phone.id === id)?.name ?? id;
  return `${ROLES.get(role)?.[0] ?? role} · ${phones?.map(name).join(", ") ?? "All phones"}`;
}
