// WebAuthn, to and from the JSON that the gateway speaks. Browsers before 2025 cannot convert it.

import { fromBase64Url, toBase64Url } from "../gateway/base64.js";
import { Problem, WRONG_PASSPHRASE } from "../gateway/problems.js";

const NOT_USED = "No passkey was used. Try it again, or enter your passphrase.";
const NOT_MADE = {
  InvalidStateError: "This device already holds a passkey of yours.",
  NotAllowedError: "No passkey was made. The prompt was closed, or this device has no screen lock.",
};

const withBinaryId = (each) => ({ ...each, id: fromBase64Url(each.id) });

export async function createPasskey(options) {
  const publicKey = {
    ...options,
    challenge: fromBase64Url(options.challenge),
    user: withBinaryId(options.user),
    excludeCredentials: options.excludeCredentials?.map(withBinaryId),
  };
  const credential = await navigator.credentials.create({ publicKey }).catch((error) => {
    throw new Problem(NOT_MADE[error.name] ?? `The browser made no passkey: ${error.message}`);
  });
  const json = toJson(credential, ["clientDataJSON", "attestationObject"]);
  json.response.transports = credential.response.getTransports?.() ?? [];
  return json;
}

/** A prompt that fails counts as a wrong passphrase does: the form asks again. */
export async function signWithPasskey(options, signal) {
  const publicKey = {
    ...options,
    challenge: fromBase64Url(options.challenge),
    allowCredentials: options.allowCredentials?.map(withBinaryId),
  };
  const credential = await navigator.credentials.get({ publicKey, signal }).catch(() => {
    throw new Problem(NOT_USED, WRONG_PASSPHRASE);
  });
  return toJson(credential, ["clientDataJSON", "authenticatorData", "signature", "userHandle"]);
}

function toJson(credential, parts) {
  const { id, rawId, type, authenticatorAttachment, response } = credential;
  const present = parts.filter((part) => response[part]?.byteLength);
  return {
    id,
    rawId: toBase64Url(rawId),
    type,
    authenticatorAttachment: authenticatorAttachment ?? undefined,
    clientExtensionResults: credential.getClientExtensionResults(),
    response: Object.fromEntries(present.map((part) => [part, toBase64Url(response[part])])),
  };
}
