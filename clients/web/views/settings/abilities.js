// "This browser": what works at this address, and for the rest, why not and what to do.

import { button, h, redrawn } from "../../kit/dom.js";
import { link, list, row } from "../../kit/list.js";
import { banner, openScreen } from "../../kit/screen.js";
import { prose } from "../../kit/text.js";
import { installLack, passkeysLack, pushLack, videoLack } from "../../state/abilities.js";
import { openTrust } from "./trust.js";

export const ABILITIES = [
  ["Passkeys", passkeysLack],
  ["Notifications", pushLack],
  ["Installing as an app", installLack],
  ["Live video", videoLack],
];

export function lackBanner(app, { why, fix, guide }) {
  const help = guide && button(".small", () => openTrust(app), "Show me how");
  return banner("Unavailable here", prose(`${why} ${fix}`), help);
}

export function openAbilities(app) {
  const element = h("div.column", {});
  const trust = {
    symbol: "shield",
    title: "Trust this gateway",
    detail: "Install its CA on a device",
  };
  const draw = redrawn(element, (lacks, { installed, installable }, authority) => [
    list(
      ABILITIES.map(([title, judge], index) => {
        const lack = lacks[index];
        if (lack) {
          const detail = [h("span", {}, prose(lack.why)), " ", h("span.fix", {}, prose(lack.fix))];
          return row({ symbol: "alert", tone: "warn", title, detail });
        }
        const install = judge === installLack;
        return row(
          {
            symbol: "check",
            tone: "good",
            title,
            detail: install && installed ? "Installed" : "Available",
          },
          install && installable && button(".small", () => app.browser.install(), "Install"),
        );
      }),
    ),
    authority && list(link(trust, () => openTrust(app))),
  ]);
  const update = (state) =>
    draw(
      ABILITIES.map(([, judge]) => judge(state)),
      state.browser,
      Boolean(state.trust?.authority),
    );
  openScreen(app, "This browser", [{ element, update }], { public: true, unpaired: true });
}
