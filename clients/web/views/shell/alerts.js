// What the gateway wants its owner to know, whether or not the page is unlocked.

import { button, h, redrawn } from "../../kit/dom.js";
import { icon } from "../../kit/icons.js";
import { oneLine, prose } from "../../kit/text.js";
import { may } from "../../state/store.js";

const MOST_AT_ONCE = 200; // What one `notices.dismiss` takes.

export function problemsView() {
  const element = h("div.problems", {
    role: "group",
    "aria-label": "Problems",
    "aria-live": "polite",
  });
  const draw = redrawn(element, (messages) =>
    messages.map((message) => h("div.banner.warn", {}, icon("alert"), h("p", {}, prose(message)))),
  );
  return { element, update: ({ status }) => draw(status.problems) };
}

/** Edits by hand that loosened the rules. An agent with a shell could have made them. */
export function loosenedView({ gateway, prove }) {
  const element = h("div.loosened", { role: "alert" });
  const draw = redrawn(
    element,
    (notices, governs) => notices.length > 0 && banner(notices, governs),
  );

  function banner(notices, governs) {
    const content = h(
      "div",
      {},
      h("strong", {}, "The rules were loosened by hand"),
      edits(notices),
      h("p", {}, "If that was not you, press Stop all and check the file."),
      governs && button(".small", () => dismiss(notices), "Dismiss"),
    );
    return h("div.banner.warn", {}, icon("alert"), content);
  }

  /** Only those that the sheet lists: one that comes meanwhile stays. */
  function dismiss(notices) {
    const ids = notices.map(({ id }) => id);
    prove({
      title: "Dismiss this warning?",
      about: h("div.edits", {}, edits(notices), h("p.muted", {}, "The rules stay as edited.")),
      confirm: "Dismiss",
      submit: (proof) => gateway.act("notices.dismiss", { ids }, proof),
    });
  }

  return {
    element,
    update: (state) => draw(state.status.notices.slice(-MOST_AT_ONCE), may(state, "govern")),
  };
}

function edits(notices) {
  const entry = ({ at, text }) => {
    const when = new Date(at * 1000).toLocaleString([], {
      dateStyle: "medium",
      timeStyle: "short",
    });
    return h("li", {}, h("time", {}, when), oneLine(text));
  };
  return h("ul.edits", {}, notices.map(entry));
}
