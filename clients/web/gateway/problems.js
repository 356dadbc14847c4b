// The failures that the page foresees, with the gateway's codes for them.

export const WRONG_PASSPHRASE = 3;
export const NOT_OPEN = 5;
export const CONFIRM = 6;
export const TOO_LARGE = 8;

/** A foreseen failure. Its message names the cause and the fix, and is shown as it is. */
export class Problem extends Error {
  constructor(message, code) {
    super(message);
    this.code = code;
  }
}

export class Lost extends Problem {
  constructor() {
    super("The connection was lost before Pinky answered. Check again once it is back.");
  }
}

/** For a call that the page can do without. A bug still shows. */
export function ignoreProblem(error) {
  if (!(error instanceof Problem)) throw error;
}
