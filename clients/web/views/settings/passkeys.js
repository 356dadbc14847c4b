// A person's passkeys: adding one on this device, and removing any.

import { createPasskey } from "../../browser/passkeys.js";
import { button, h, redrawn } from "../../kit/dom.js";
import { action, fetchedView, hint, list, row } from "../../kit/list.js";
import { banner, openScreen } from "../../kit/screen.js";
import { foreign } from "../../kit/text.js";
import { passkeysLack } from "../../state/abilities.js";
import { day } from "../../words/times.js";
import { lackBanner } from "./abilities.js";

const PURPOSE = "With a passkey, an Allow is one tap and your face, fingerprint or screen lock.";

export async function askAddPasskey({ gateway, notices, prove }) {
  const added = await prove({
    title: "Add a passkey",
    about: h("p.muted", {}, PURPOSE, " Your passphrase keeps working."),
    passkey: false,
    confirm: "Add passkey",
    async submit(proof) {
      // Proved twice, so that a wrong passphrase leaves no useless passkey on the device.
      const credential = await createPasskey(await gateway.act("passkeys.begin", {}, proof));
      await gateway.act("passkeys.add", { credential }, proof);
      await gateway.identify();
    },
  });
  if (added) notices.show("Passkey added.");
}

/** They are `outlasting` a passphrase that has just been changed. */
export function openPasskeys(app, { outlasting = false } = {}) {
  const keys = fetchedView(app, "passkeys.list", (all) => all.length > 0 && list(all.map(entry)));
  const foot = h("div.column", {});
  const add = () => askAddPasskey(app).then(keys.reload);
  const drawFoot = redrawn(foot, (lack) =>
    lack ? lackBanner(app, lack) : button(".primary", add, "Add a passkey"),
  );

  function entry(key) {
    const used = key.used_at ? `Last used ${day(key.used_at)}` : `Added ${day(key.created_at)}`;
    const elsewhere =
      key.host !== location.hostname && h("span.fix", {}, "Only at ", foreign(key.host));
    return row(
      { symbol: "key", title: foreign(key.name), detail: [used, elsewhere] },
      action("Remove", key.name, () => askRemove(app, key).then(keys.reload), ".danger"),
    );
  }

  openScreen(app, "Passkeys", [
    outlasting
      ? banner(
          "These passkeys still work",
          "Whoever knew the old passphrase could have added one. Remove any that you do not know.",
        )
      : hint(PURPOSE),
    keys,
    { element: foot, update: (state) => drawFoot(passkeysLack(state)) },
  ]);
}

function askRemove({ gateway, prove }, { id, name }) {
  return prove({
    title: "Remove this passkey?",
    about: h("p.muted", {}, "Pinky will no longer take the one made in ", foreign(name), "."),
    confirm: "Remove",
    async submit(proof) {
      await gateway.act("passkeys.remove", { id }, proof);
      await gateway.identify();
    },
  });
}
