// A fetched recording, with a marker for each step and the step that plays.

import { Problem } from "../../gateway/problems.js";
import { button, h, keyed } from "../../kit/dom.js";
import { foreign } from "../../kit/text.js";
import { stepTitle } from "../../words/history.js";
import { clock } from "../../words/times.js";

const NEARBY = 30; // Markers on either side of the one that plays. A task may have thousands.
const SLACK_SECONDS = 0.01; // A video may come to rest just short of where it was sent.

/** `stepAt(place)` gives a step, `playing` hears its number, and `failed` that nothing plays. */
export function playerView(file, { markers, gaps }, { stepAt, playing, failed }) {
  const url = URL.createObjectURL(file);
  const video = h("video", {
    src: url,
    controls: "",
    playsinline: "",
    "aria-label": "The recording",
    ontimeupdate: follow,
    onerror: () => closed || failed(),
  });
  const caption = h("p.now-playing.clamp", {});
  const strip = h("div.markers", { role: "group", "aria-label": "Go to a step" });
  const element = h("div.player", {}, video, caption, strip, gaps.length > 0 && leftOut(gaps));
  const drawMarkers = keyed(strip, markerView);
  const all = markers.map((marker, place) => ({ ...marker, id: place }));
  let [current, closed] = [null, false];

  function markerView({ id, number, second }) {
    const element = button(".small", () => seek(id), String(number));
    element.setAttribute("aria-label", `Step ${number}, at ${clock(second)}`);
    return {
      element,
      update: () => element.setAttribute("aria-current", id === current && "step"),
    };
  }

  function seek(place) {
    video.currentTime = all[place].second;
    show(place);
  }

  /** The steps within a gap share one second. Of those, the one that was chosen stays. */
  function follow() {
    const reached = all.findLast(({ second }) => second <= video.currentTime + SLACK_SECONDS);
    if (!closed && reached?.second !== all[current]?.second) show(reached?.id ?? null);
  }

  async function show(place) {
    current = place;
    const number = all[place]?.number;
    drawMarkers(all.slice(Math.max(0, place - NEARBY), place + NEARBY + 1));
    const marker = strip.querySelector("[aria-current=step]");
    if (marker) strip.scrollLeft = marker.offsetLeft - (strip.clientWidth - marker.clientWidth) / 2;
    playing(number);
    caption.replaceChildren(h("strong", {}, number ? `Step ${number}` : "Before the first step"));
    try {
      const step = number && (await stepAt(place));
      if (step && current === place) {
        caption.replaceChildren(caption.firstChild, " · ", foreign(stepTitle(step)));
      }
    } catch (error) {
      if (!(error instanceof Problem)) throw error; // Its number still shows.
    }
  }

  function start() {
    show(null);
    follow();
    video.muted = true; // It has no sound, but only so may it start this long after the tap.
    video.play().catch(() => {}); // Its own controls remain.
    element.scrollIntoView({ block: "nearest" });
  }

  function close() {
    closed = true;
    video.removeAttribute("src");
    video.load(); // Lets go of the file and the last picture.
    URL.revokeObjectURL(url);
    element.remove();
  }

  return { element, start, close };
}

function leftOut(gaps) {
  const lines = gaps.map(({ second, words }) => h("li", {}, `${clock(second)} · ${words}`));
  return h(
    "details.fallbacks.muted",
    {},
    h("summary", {}, "What was not recorded"),
    h("ul", {}, lines),
  );
}
