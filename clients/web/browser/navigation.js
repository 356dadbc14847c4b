// Where the person is: on a tab, or on a screen that was opened over it.

import { onBack } from "./back.js";

export const HOME = "needs";

export const isHome = ({ tab, screens }) => tab === HOME && !screens.length;

export class Navigation {
  #store;
  #leaveTab = null;

  constructor(store) {
    this.#store = store;
  }

  /** Back leads from any tab to the first, as in a phone's own apps. */
  go(tab) {
    for (const screen of this.#store.state.screens.toReversed()) screen.close();
    if (tab === HOME) {
      this.#leaveTab?.();
      this.#leaveTab = null;
    } else this.#leaveTab ??= onBack(() => this.go(HOME));
    this.#store.change(() => ({ tab }));
  }

  /**
   * `viewOf(close)` gives `{element, update(state), shown?(bool)}`.
   * The options say whether the screen is `public` (it shows while the page is locked), for an
   * `unpaired` browser too, and `full` (it fills the page and does not scroll).
   * Gives `close` too.
   */
  open(viewOf, options = {}) {
    const close = () => {
      closed();
      this.#store.change(({ screens }) => ({ screens: screens.filter((it) => it !== screen) }));
    };
    const closed = onBack(close);
    const screen = { ...options, close, view: viewOf(close) };
    this.#store.change(({ screens }) => ({ screens: [...screens, screen] }));
    return close;
  }
}
