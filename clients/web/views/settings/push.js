// Notifications on this device: on, off, and a test.

import { Problem } from "../../gateway/problems.js";
import { button, h, redrawn } from "../../kit/dom.js";
import { hint, list, row } from "../../kit/list.js";
import { banner, openScreen } from "../../kit/screen.js";
import { prose } from "../../kit/text.js";
import { pushLack } from "../../state/abilities.js";
import { lackBanner } from "./abilities.js";

const PURPOSE =
  "Pinky notifies you when something waits and no page is in sight. " +
  "A notification shows nothing of a screen, and can allow nothing.";

export async function askTurnOnPush({ browser, notices, prove, push }) {
  try {
    await push.subscribe();
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    return notices.show(error.message);
  } finally {
    browser.review();
  }
  const on = await prove({
    title: "Turn on notifications?",
    about: h("p.muted", {}, PURPOSE),
    plain: true,
    confirm: "Turn on",
    submit: (proof) => push.turnOn(proof),
  });
  if (on) notices.show("Notifications are on.");
}

export function openPush(app) {
  const { notices, prove, push } = app;
  const test = () => notices.report(push.test(), () => "Sent. It should arrive in a moment.");
  const turnOff = () =>
    prove({
      title: "Turn off notifications?",
      about: h("p.muted", {}, "This device will hear of nothing while the page is closed."),
      plain: true,
      confirm: "Turn off",
      submit: (proof) => push.turnOff(proof),
    });
  const element = h("div.column", {});
  const draw = redrawn(element, (lack, known) => {
    if (lack) return lackBanner(app, lack);
    if (!known) return h("p.waiting.muted", { role: "status" }, "Loading…");
    const { on, lapsed, problem } = known;
    const title = on ? "On for this device" : "Off for this device";
    const detail = lapsed && "The browser has dropped its subscription.";
    return [
      list(row({ symbol: "bell", tone: on ? "good" : "calm", title, detail })),
      problem && banner("The last notification failed", prose(problem)),
      on
        ? h(
            "div.buttons",
            {},
            button("", turnOff, "Turn off"),
            button(".primary", test, "Send a test"),
          )
        : button(".primary", () => askTurnOnPush(app), "Turn on notifications"),
    ];
  });
  openScreen(app, "Notifications", [
    hint(PURPOSE),
    {
      element,
      update: (state) => draw(pushLack(state), state.push),
      shown: (visible) => visible && !pushLack(app.store.state) && push.refresh(),
    },
  ]);
}
