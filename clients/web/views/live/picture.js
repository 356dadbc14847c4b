// The picture of a phone, and the words that say how live it is.

import { button, h, redrawn } from "../../kit/dom.js";
import { icon } from "../../kit/icons.js";
import { prose } from "../../kit/text.js";
import { Feed } from "../../mirror/feed.js";
import { phoneAdvice, phoneState } from "../../words/phones.js";

const WIDTH_STEP = 180; // Few widths, so that viewers share the gateway's work.
const WIDEST = 1080;
const STARTING = { showing: null, noVideo: "", problem: "" };

/** `onLapse` is called when the picture stops being live. */
export function pictureView(gateway, device, onLapse) {
  const canvas = h("canvas", { "aria-label": "The phone's screen", hidden: "" });
  const context = canvas.getContext("2d", { alpha: false });
  const notice = h("div.live-notice", { role: "status" });
  const frame = h("div.live-frame", {}, canvas, notice);
  const source = button(".live-source", explain);
  const element = h("div.live-picture", {}, frame, source);
  const drawNotice = redrawn(notice, (words) => words && noticeOf(words));
  const drawSource = redrawn(source, sourceOf);
  let feed = null;
  let picture = STARTING;
  let absence = null;

  function draw(image, width, height) {
    if (canvas.width !== width || canvas.height !== height) {
      Object.assign(canvas, { width, height });
    }
    context.drawImage(image, 0, 0, width, height);
    canvas.hidden = false;
  }

  function wantedWidth() {
    const shape = canvas.hidden ? 0.5 : canvas.width / canvas.height;
    const shown = Math.min(frame.clientWidth, frame.clientHeight * shape);
    const steps = Math.ceil((shown * Math.min(devicePixelRatio, 2)) / WIDTH_STEP);
    return Math.min(Math.max(steps, 2) * WIDTH_STEP, WIDEST);
  }

  /** A long reason is cut to a line until it is asked for. */
  function explain() {
    source.setAttribute("aria-expanded", source.getAttribute("aria-expanded") !== "true");
  }

  function report(latest) {
    if (picture.showing && !latest.showing) onLapse();
    picture = latest;
    const { showing, noVideo, problem } = picture;
    const title = canvas.hidden ? "No picture yet" : "Not live";
    const waiting = { title, detail: problem || noVideo || "Connecting to the phone…" };
    element.classList.toggle("stale", !showing);
    source.disabled = showing !== "images";
    drawNotice(absence ?? (!showing && waiting));
    drawSource(showing, noVideo);
  }

  /** `wanted` says whether anyone may see it now. */
  function update(phone, wanted, steering) {
    const running = wanted && phone?.state === "ready";
    absence = absenceOf(phone);
    // As an application, it gets the keys that a screen reader would keep.
    canvas.setAttribute("role", steering ? "application" : "img");
    if (steering) canvas.tabIndex = 0;
    else canvas.removeAttribute("tabindex");
    if (running) feed ??= new Feed(gateway, device, { draw, wantedWidth }, report);
    else {
      feed?.stop();
      feed = null;
      context.clearRect(0, 0, canvas.width, canvas.height);
      canvas.hidden = true;
    }
    report(running ? picture : STARTING);
  }

  return { element, canvas, update, isLive: () => Boolean(picture.showing) };
}

function absenceOf(phone) {
  if (!phone) return { title: "This phone is gone", detail: "It was removed, or is out of reach." };
  if (phone.state === "ready") return null;
  return { title: phoneState(phone).label, detail: phoneAdvice(phone) };
}

function noticeOf({ title, detail }) {
  return h(
    "div.panel",
    {},
    h("span.emblem", {}, icon("phone")),
    h("strong", {}, title),
    h("p.muted", {}, prose(detail)),
  );
}

function sourceOf(showing, noVideo) {
  if (showing === "video") return h("span.state.good", {}, "Live video");
  if (!showing) return null;
  return h("span.clamp", {}, h("strong", {}, "Live images. "), prose(noVideo));
}
