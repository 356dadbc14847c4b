// Leaves the offline page once the gateway is back. A reload keeps a pairing link's code.

const PAUSE_MS = 2000;
const PATIENCE_MS = 8000;

async function probe() {
  const signal = AbortSignal.timeout(PATIENCE_MS);
  const answer = !document.hidden && (await fetch("/session", { signal }).catch(() => null));
  if (answer?.ok) location.reload();
  else setTimeout(probe, PAUSE_MS);
}

document.querySelector("button").addEventListener("click", () => location.reload());
setTimeout(probe, PAUSE_MS);
