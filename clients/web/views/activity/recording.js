// A task's recording: how long it is or why there is none, and the video once it is asked for.

import { download } from "../../gateway/downloads.js";
import { Problem } from "../../gateway/problems.js";
import { button, h, redrawn } from "../../kit/dom.js";
import { icon } from "../../kit/icons.js";
import { prose } from "../../kit/text.js";
import { size } from "../../words/figures.js";
import { clock } from "../../words/times.js";
import { playerView } from "./player.js";

const UNPLAYABLE = "This browser cannot play the video, or its file is damaged.";

/** `steps` is as for `playerView`. */
export function recordingView({ gateway }, id, steps) {
  let [recording, running] = [null, false];
  let [fetching, player] = [null, null];
  // One button for all three, so that it keeps the focus.
  const toggle = button(".small", () => (fetching || player ? putAway() : play()));
  const none = h("p.caption", {});
  const bar = h("progress.accent", { "aria-label": "Fetching the recording" });
  const fetched = h("p.caption", {});
  const progress = h("div.fetching", {}, fetched, bar);
  const problem = h("p.problem", { role: "alert" });
  const element = h("div.recording", {}, none, progress, problem, toggle);
  const drawToggle = redrawn(toggle, (label, facts) => [
    facts && icon("play"),
    label,
    facts && h("span.caption", {}, facts),
  ]);

  function draw() {
    const { missing, duration } = recording;
    const busy = Boolean(fetching || player);
    none.hidden = !missing || busy;
    none.textContent = missing ? whyNone(missing, running) : "";
    toggle.hidden = !none.hidden;
    progress.hidden = !fetching;
    if (busy) drawToggle(player ? "Close the video" : "Cancel");
    else drawToggle("Play the recording ", `${clock(duration)} · ${size(recording.size)}`);
  }

  /** Video that is converted on its way comes out at another size than it is stored in. */
  function advance(bytes) {
    const about = bytes < recording.size ? ` of about ${size(recording.size)}` : "";
    fetched.textContent = `Fetching the recording: ${size(bytes)}${about}`;
    bar.value = Math.min(bytes / recording.size, 0.95) || 0;
  }

  async function play() {
    const { signal } = (fetching = new AbortController());
    problem.replaceChildren();
    advance(0);
    draw();
    try {
      const described = await gateway.call("history.recording", { id });
      const file = await download(gateway, { id, format: "mp4" }, { signal, progress: advance });
      if (!file) return;
      fetching = null;
      player = playerView(file, described, { ...steps, failed: () => fail(UNPLAYABLE) });
      element.prepend(player.element);
      draw();
      player.start();
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      if (!signal.aborted) fail(error.message);
    }
  }

  function fail(message) {
    putAway();
    problem.replaceChildren(...prose(message));
  }

  function close() {
    fetching?.abort();
    player?.close();
    fetching = player = null;
  }

  function putAway() {
    if (player) steps.playing(null);
    close();
    draw();
  }

  function update(described, isRunning) {
    [recording, running] = [described, isRunning];
    draw();
  }

  return { element, update, close, exists: () => !recording.missing };
}

function whyNone({ reason, words }, running) {
  return running && reason === "withheld" ? "No video so far." : `No video. ${words}`;
}
