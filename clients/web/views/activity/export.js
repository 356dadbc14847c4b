// The sheet that makes a file of a task, to save or share.

import { download } from "../../gateway/downloads.js";
import { Problem } from "../../gateway/problems.js";
import { sheet, showDialog } from "../../kit/dialog.js";
import { button, h } from "../../kit/dom.js";
import { choice } from "../../kit/form.js";
import { icon } from "../../kit/icons.js";
import { banner } from "../../kit/screen.js";
import { prose } from "../../kit/text.js";
import { stillReadable } from "../../state/store.js";
import { size } from "../../words/figures.js";
import { WIPED } from "../../words/history.js";

const KINDS = {
  report: [{ format: "html", video: false }, "Report", "One web page with steps and screenshots."],
  video: [{ format: "html", video: true }, "Report with video", "The same, with the recording."],
  json: [{ format: "json" }, "JSON", "The steps as data, with no pictures."],
};

export async function showExport({ store, gateway, notices }, id, recorded) {
  const stands = stillReadable(store.state);
  const leaving = new AbortController();
  const choices = Object.entries(KINDS)
    .filter(([value]) => recorded || value !== "video")
    .map(([value, [, name, meaning]], place) =>
      choice({ type: "radio", name: "kind", value }, place === 0, name, meaning),
    );
  const warning = banner(
    "The video is not covered",
    "It can show one-time codes and notifications. Watch it before you share it.",
  );
  const kinds = h("fieldset", { "aria-label": "Kind of file", onchange: warn }, choices);
  const state = h("p.muted", { role: "status" });
  const problem = h("p.problem", { role: "alert" });
  const cancel = button("", () => dialog.close(), "Cancel");
  const make = button(".primary", prepare, "Make the file");
  const buttons = h("div.buttons", {}, cancel, make);
  const dialog = sheet(
    "Export this task",
    kinds,
    h("div.warning", { "aria-live": "polite" }, warning),
    h("p.caption", {}, "The file names who answered. It is not encrypted, and a wipe leaves it."),
    state,
    problem,
    buttons,
  );
  const chosen = () => kinds.querySelector(":checked").value;
  let url;

  function warn() {
    warning.hidden = chosen() !== "video";
  }

  function setBusy(busy) {
    kinds.disabled = make.disabled = busy;
    make.classList.toggle("busy", busy);
    state.replaceChildren();
    (busy ? cancel : make).focus();
  }

  async function prepare() {
    const soFar = h("span", { "aria-hidden": true });
    const progress = (bytes) => (soFar.textContent = ` ${size(bytes)} so far`);
    problem.replaceChildren();
    setBusy(true);
    state.append("Making the file…", soFar);
    try {
      const asked = { id, ...KINDS[chosen()][0] };
      const file = await download(gateway, asked, { signal: leaving.signal, progress });
      if (file) offer(file);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      setBusy(false);
      problem.replaceChildren(...prose(error.message));
    }
  }

  /** Sharing has to come straight from a tap, so it waits for one more. */
  function offer(file) {
    // Not as a web page, which a new tab would open with this page's origin.
    url = URL.createObjectURL(new Blob([file], { type: "application/octet-stream" }));
    const save = h("a.button.primary", { href: url, download: file.name }, icon("install"), "Save");
    const sharable = navigator.canShare?.({ files: [file] });
    kinds.hidden = true;
    cancel.textContent = "Done";
    state.replaceChildren(h("strong", {}, file.name), ` is ready, ${size(file.size)}.`);
    make.replaceWith(...(sharable ? [button("", () => share(file), "Share")] : []), save);
    save.focus();
  }

  async function share(file) {
    problem.replaceChildren();
    await navigator.share({ files: [file] }).catch(({ name }) => {
      if (name !== "AbortError")
        problem.append("This browser would not share it. Save it instead.");
    });
  }

  warn();
  dialog.querySelector("h2").autofocus = true;
  await showDialog(store, dialog, (state) => stands(state) || dialog.close());
  if (store.state.unlocked && !stands(store.state)) notices.show(WIPED);
  leaving.abort();
  if (url) URL.revokeObjectURL(url);
}
