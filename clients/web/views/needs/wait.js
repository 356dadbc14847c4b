// A task that waits for a person: which phone, why, and the ways to let it go on or end it.

import { h, redrawn, uniqueId } from "../../kit/dom.js";
import { icon } from "../../kit/icons.js";
import { steadyButton } from "../../kit/steady.js";
import { foreign, prose } from "../../kit/text.js";
import { isMe, may } from "../../state/store.js";
import { hindrances } from "../../state/waits.js";
import { stopped } from "../../words/figures.js";
import { WATCHING } from "../../words/people.js";
import { waitWords } from "../../words/phones.js";
import {
  askConnect,
  askHandBack,
  askResume,
  askUnlock,
  takeOverAndWatch,
} from "../phones/handling.js";
import { claimsBox } from "./claims.js";

const REMEDIES = {
  disconnected: ["Connect", askConnect],
  locked: ["Unlock phone", askUnlock],
  "handed-over": ["Hand back", askHandBack],
  paused: ["Resume", askResume],
  untouched: ["Take over", takeOverAndWatch],
  steered: ["Show the screen", (app, id) => app.watch(id)],
};

/** A handoff starts with taking the phone, and ends with giving it back. */
function remediesFor(state, phone) {
  return hindrances(phone).flatMap((cause) => {
    if (cause === "disconnected" && !may(state, "manage")) return "absent";
    if (cause !== "handed-over" || phone.state !== "ready") return cause;
    return phone.taken_over_by ? [cause, "steered"] : ["untouched", cause];
  });
}

export function waitView(app, { phone: { id } }) {
  const heading = h("h3.step.clamp", { id: uniqueId() });
  const detail = h("p.place.muted", {});
  const emblem = h("div.emblem.warn", {});
  const words = h("div", {});
  const buttons = h("div.remedies", {});
  const element = h(
    "article.card.wait.panel",
    { "aria-labelledby": heading.id },
    h("div.lead", {}, emblem, h("div", {}, heading, detail)),
    words,
    buttons,
  );
  const drawHeading = redrawn(heading, (name, title) => [foreign(name), ` ${title}`]);
  const drawDetail = redrawn(detail, prose);
  const drawEmblem = redrawn(emblem, icon);
  const drawWords = redrawn(words, (needs, { task, agent, started_by }) =>
    claimsBox(element, started_by, [
      needs && [h("dt.reason", {}, "Reason"), h("dd.reason.clamp", {}, foreign(needs))],
      [h("dt", {}, "Task"), h("dd.clamp", {}, foreign(task))],
      [h("dt", {}, "Agent"), h("dd.clamp", {}, foreign(agent))],
    ]),
  );
  const stop = () => app.notices.report(app.gateway.stop(id), stopped);
  // New buttons for each new remedy, so that one which changes under a finger is held.
  const drawButtons = redrawn(buttons, (answers, [first, ...further]) =>
    answers
      ? [
          h("div.buttons", {}, steadyButton(".danger", stop, "Stop"), remedy(".primary", first)),
          ...further.map((cause) => remedy("", cause)),
        ]
      : h("p.watching.muted", {}, WATCHING),
  );

  function remedy(classes, cause) {
    const [label, ask] = REMEDIES[cause] ?? [];
    return ask && steadyButton(classes, () => ask(app, id), label);
  }

  function update({ phone }) {
    const { state } = app.store;
    const { title, detail, icon } = waitWords(phone, isMe(state, phone.taken_over_by));
    drawHeading(phone.name, title);
    drawDetail(detail);
    drawEmblem(icon);
    drawWords(phone.needs, phone.task);
    drawButtons(may(state, "answer"), remediesFor(state, phone));
  }

  return { element, update };
}
