// A one-time link, as a QR code for another device to scan.

import { showNote } from "../../kit/dialog.js";
import { button, h } from "../../kit/dom.js";
import { foreign } from "../../kit/text.js";

/** Proves the `[method, params]` that `call(values)` gives, and shows the link that it answers. */
export async function askForLink(app, { call, whose, ...question }) {
  let made;
  const submit = async (proof, values) => (made = await app.gateway.act(...call(values), proof));
  if (await app.prove({ ...question, submit })) await showLink(app, made, made.name ?? whose);
}

function showLink({ store }, { link, qr, seconds_left }, whose) {
  const minutes = Math.round(seconds_left / 60);
  const content = h(
    "div.invitation",
    {},
    h("img", { src: qr, alt: "The link as a QR code" }),
    h(
      "p.muted",
      {},
      whose ? ["Give it to ", foreign(whose), " alone."] : "Scan it with your other device.",
      ` It works once, for ${minutes} minutes. Never open it on a phone that an agent drives.`,
    ),
    linkField(link),
  );
  return showNote(store, { title: "Scan to pair", content, stands: (state) => state.unlocked });
}

/** The link in full, for where the clipboard is out of a page's reach. */
export function linkField(link) {
  const input = h("input", { readonly: "", value: link, "aria-label": "Link" });
  const copy = button("", copyLink, "Copy");
  copy.setAttribute("aria-live", "polite");

  async function copyLink() {
    try {
      await navigator.clipboard.writeText(link);
      copy.textContent = "Copied";
    } catch {
      input.select();
    }
  }

  return h("div.copy", {}, input, copy);
}
