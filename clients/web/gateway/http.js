// The gateway's plain HTTP routes.

import { Problem } from "./problems.js";

const DEADLINE_MS = 35_000; // Setting the first passphrase may take 30 s.
const SESSION_MS = 10_000;
const UNREACHABLE = "Pinky did not answer. Check that the gateway runs and that you can reach it.";

export const Status = { SPENT: 403, PASSPHRASE_NEEDED: 428, THROTTLED: 429 };

export async function isPaired() {
  return (await request("/session", { signal: AbortSignal.timeout(SESSION_MS) })).paired;
}

/** How the gateway secures this port, and its CA if it has one. */
export function trust() {
  return request("/trust", { signal: AbortSignal.timeout(SESSION_MS) });
}

/** Trades a one-time code for a cookie. */
export function pair(fields) {
  return request("/pair", {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(fields),
    signal: AbortSignal.timeout(DEADLINE_MS),
  });
}

/** A refusal's code is its HTTP status, and it has a `body`. No answer from Pinky has neither. */
async function request(path, options) {
  let response, body;
  try {
    response = await fetch(path, options);
    body = await response.json();
  } catch {
    throw new Problem(UNREACHABLE);
  }
  if (!response.ok) throw Object.assign(new Problem(body.error, response.status), { body });
  return body;
}
