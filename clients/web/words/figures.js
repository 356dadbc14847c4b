// The page's words for counts and sizes.

export function count(number, noun) {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

export function stopped(tasks) {
  return tasks ? `Stopped ${count(tasks, "task")}.` : "No task was running.";
}

export function waiting(approvals, phones) {
  const kinds = [approvals && count(approvals, "approval"), phones && count(phones, "phone")];
  return `${kinds.filter(Boolean).join(" and ")} waiting`;
}

export function size(bytes) {
  if (bytes < 1e6) return `${Math.ceil(bytes / 1e3)} kB`;
  return `${(bytes / 1e6).toLocaleString("en", { maximumFractionDigits: 1 })} MB`;
}
