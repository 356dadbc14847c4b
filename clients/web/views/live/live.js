// One phone's live screen, who has it, and the ways to halt it or take it over.
// It shows state only: an approval is answered on its card.

import { button, h, redrawn, section } from "../../kit/dom.js";
import { icon } from "../../kit/icons.js";
import { backButton } from "../../kit/screen.js";
import { foreign } from "../../kit/text.js";
import { steerByKeyboard } from "../../mirror/keyboard.js";
import { steerByPointer } from "../../mirror/pointer.js";
import { byId, isMe, may } from "../../state/store.js";
import { stopped } from "../../words/figures.js";
import { GOES_ON, phoneState } from "../../words/phones.js";
import { askHandBack, askResume, askTakeOver, askUnlock } from "../phones/handling.js";
import { keysView } from "./keys.js";
import { pictureView } from "./picture.js";

const INPUT_MS = 120_000; // Inputs queue on a slow phone, and a missed deadline ends the connection.

export function liveView(app) {
  const { store, gateway, notices, device, close } = app;
  const hand = { ready, send, notify: (method, params) => gateway.notify(method, on(params)) };
  const picture = pictureView(gateway, device, () => cancelGesture());
  const cancelGesture = steerByPointer(picture.canvas, hand);
  const keys = keysView(hand, () => askHandBack(app, device));
  const halt = () => notices.report(gateway.stop(device), stopped);
  const stop = button(".small.danger", halt, "Stop");
  const status = h("p.live-status", {});
  const banner = h("div.live-banner", { role: "status" });
  const offers = offersView(app);
  const element = section(".live", "", status, stop, banner, picture.element);
  const drawName = redrawn(element.querySelector("h2"), foreign);
  const drawStatus = redrawn(status, ({ label, tone }) => h(`span.state.${tone}`, {}, label));
  const drawBanner = redrawn(banner, bannerOf);
  let inSight = false;
  let steering = false;

  element.prepend(backButton(close));
  element.append(h("div.live-controls", {}, offers.element, keys.element));
  steerByKeyboard(picture.canvas, hand);

  const on = (params) => ({ device, ...params });

  /** Whether a touch on the picture would go to the phone. If not, it says why. */
  function ready({ quietly = false } = {}) {
    const obstacle = steering
      ? !picture.isLive() && "The picture is not live, so the touch was not sent."
      : may(store.state, "answer")
        ? "To use the phone, press Take over first."
        : "You can watch this phone, but not use it.";
    if (obstacle && !quietly) notices.show(obstacle);
    return !obstacle;
  }

  /** Gives whether the phone took it. */
  async function send(method, params) {
    const call = gateway.call(method, on(params), INPUT_MS);
    await notices.report(call);
    return call.then(
      () => true,
      () => false,
    );
  }

  function update(state) {
    const phone = byId(state.status.devices, device);
    steering = state.unlocked && state.steering.includes(device);
    if (!steering) cancelGesture();
    element.classList.toggle("steering", steering);
    if (phone) drawName(phone.name);
    drawStatus(statusOf(phone, state));
    drawBanner(state.unlocked && phone && holderOf(phone, state));
    stop.hidden = !may(state, "answer");
    stop.disabled = !phone?.task;
    offers.update(!steering && may(state, "answer") && phone);
    keys.update(steering, phone?.lacks);
    picture.update(phone, inSight && !document.hidden && state.unlocked, steering);
  }

  const refresh = () => update(store.state);

  function shown(value) {
    inSight = value;
    if (inSight) document.addEventListener("visibilitychange", refresh);
    else document.removeEventListener("visibilitychange", refresh);
    refresh();
  }

  return { element, update, shown };
}

function statusOf(phone, state) {
  if (!phone) return { label: "Gone", tone: "calm" };
  const usable = phone.state === "ready";
  if (usable && phone.locked) return { label: "Locked", tone: "warn" };
  if (state.status.waiting.some((each) => each.device === phone.id)) {
    return { label: "A step waits under Needs you", tone: "warn" };
  }
  const { label, tone } = phoneState(phone, false); // The banner says whose it is.
  return { label: usable && phone.in_background ? `${label}, in the background` : label, tone };
}

function holderOf({ id, task, needs, handed_over, taken_over_by, yielded }, state) {
  const steering = state.steering.includes(id);
  const mine = taken_over_by && isMe(state, taken_over_by);
  return { task, needs: handed_over && needs, steering, mine, yielded, by: taken_over_by };
}

function bannerOf(holder) {
  if (!holder) return null;
  const { task, needs, steering, mine, yielded, by } = holder;
  const lines = (tone, symbol, title, detail) =>
    h(
      `div.banner${tone}`,
      {},
      icon(symbol),
      h("p", {}, h("strong.clamp", {}, title), h("span.clamp", {}, detail)),
    );
  const wish = needs && [foreign(task?.agent ?? "The agent"), " asks: ", foreign(needs)];
  const waits = task ? [foreign(task.agent), " waits: ", foreign(task.task)] : "Agents wait.";
  if (steering) return lines(".warn", "hand", "You're in control", wish || waits);
  if (yielded) return lines("", "hand", "In use by hand", GOES_ON);
  if (mine) return lines("", "hand", "The phone still waits for you", "Take over again to use it.");
  if (by) return lines("", "hand", ["Taken over by ", foreign(by)], waits);
  if (!task) return lines("", "phone", "No task", "No agent is using this phone.");
  return lines("", "clock", foreign(task.task), wish || ["Agent: ", foreign(task.agent)]);
}

/** What a person who is not steering can do. */
function offersView(app) {
  const { gateway, notices, device } = app;
  const pause = button("", () => notices.report(gateway.pause(device)), "Pause");
  const resume = button("", () => askResume(app, device), "Resume");
  const handBack = button("", () => askHandBack(app, device), "Hand back");
  const unlock = button("", () => askUnlock(app, device), "Unlock");
  const takeOver = button(".primary", () => askTakeOver(app, device), "Take over");
  const element = h("div.buttons.offers", {}, pause, resume, handBack, unlock, takeOver);

  function update(phone) {
    element.hidden = !phone;
    if (!phone) return;
    const usable = phone.state === "ready";
    // Hand back ends a pause too, and Resume would end the takeover.
    pause.hidden = phone.handed_over || phone.paused;
    resume.hidden = phone.handed_over || !phone.paused;
    handBack.hidden = !phone.handed_over;
    unlock.hidden = !(usable && phone.locked);
    takeOver.textContent = phone.yielded ? "Keep it" : "Take over";
    takeOver.disabled = !usable;
  }

  return { element, update };
}
