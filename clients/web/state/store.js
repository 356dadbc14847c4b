// What the page knows, and how each piece of news changes it. No network and no DOM.

const KEPT_OUTCOMES = 3;
const RECENT_SECONDS = 3600;

export class Store {
  state = {
    pairing: null, // While a link is being used: {step: offered | working | joining | failed}.
    connection: "connecting", // Or open, lost, unpaired, outdated.
    status: null, // The latest `status.get`, kept while the connection is down.
    ending: null, // Why it is unpaired, if that is known: revoked or signed-out.
    browser: null, // What this browser can do.
    trust: null, // The answer of `/trust`.
    push: null, // {key, on, lapsed, problem}, once it is known.
    session: null, // Who this is: the latest `session.get`.
    unlocked: false,
    steering: [], // The phones that were taken over on this connection, by id.
    tab: "needs",
    screens: [], // Those opened over the tab, the top one last.
    cards: [], // The open approvals, oldest first.
    outcomes: [], // What became of those that closed, newest first.
    historyNews: 0, // Counts the changes to the history that the status does not show.
    wipes: 0, // Counts those that were wipes.
    outline: null, // The latest `history.outline`.
    runs: [], // The progress of flows, one for each run and phone.
  };
  #watchers = new Set();

  /** `transition(state, ...details)` returns the fields that change. */
  change(transition, ...details) {
    this.state = { ...this.state, ...transition(this.state, ...details) };
    for (const watcher of this.#watchers) watcher(this.state);
  }

  /** Calls the watcher now and after each change, until the returned function is called. */
  watch(watcher) {
    this.#watchers.add(watcher);
    watcher(this.state);
    return () => this.#watchers.delete(watcher);
  }
}

export const byId = (items, id) => items.find((item) => item.id === id);

/** Whether this person has the right: watch, answer, manage or govern. */
export const may = ({ session }, right) => session?.rights.includes(right) ?? false;

/** Whether a name in the gateway's records, such as `decided_by`, is this very browser's. */
export const isMe = ({ session }, who) => who === `${session.person.name} (${session.client.name})`;

const without = (items, id) => items.filter((item) => item.id !== id);

const patched = (items, id, fields) =>
  items.map((item) => (item.id === id ? { ...item, ...fields } : item));

function arrived(card, now) {
  return {
    ...card,
    deadline: now + card.seconds_left * 1000,
    screenshot: card.has_screenshot ? { pending: true } : {}, // Later {url} or {failed}.
    answeredHere: false,
  };
}

function outcomeOf(card, fields) {
  const { id, kind, rule, along, payment, amount, action, app, device_name, answeredHere } = card;
  return {
    id,
    kind,
    rule,
    along,
    payment,
    amount,
    action,
    app,
    device_name,
    answeredHere,
    question: kind === "question" ? card.intent : null,
    ...fields,
  };
}

/** A step's Allow is spent before the phone is tried, so its delivery is still to come. */
function isUnderWay({ kind, state }) {
  return state === "allowed" || (state === "spent" && ["step", "errand"].includes(kind));
}

const worthKeeping = (outcome, age) => age < KEPT_OUTCOMES || isUnderWay(outcome);

/** Replies and events come in order, so the list outranks every event before it. */
export function listed({ outcomes }, cards, now) {
  return {
    unlocked: true,
    cards: cards.map((card) => arrived(card, now)),
    outcomes: outcomes.filter(({ id }) => !byId(cards, id)),
  };
}

/** A hand-back ends the right to steer, whoever makes it. */
export function reported({ steering }, status) {
  return { status, steering: steering.filter((id) => byId(status.devices, id)?.handed_over) };
}

export function tookOver({ steering }, id) {
  return { steering: [...new Set([...steering, id])] };
}

export function opened({ cards }, card, now) {
  return { cards: [...cards, arrived(card, now)] };
}

export function changed({ cards, outcomes }, { id, state, decided_by }) {
  const card = byId(cards, id);
  if (!card) return { outcomes: patched(outcomes, id, { state, decided_by }) };
  return {
    cards: without(cards, id),
    outcomes: [outcomeOf(card, { state, decided_by }), ...outcomes].filter(worthKeeping),
  };
}

/** What closed while this page was away or locked. A gateway that restarted recalls nothing. */
export function recalled(state, closed, now) {
  const known = (id) => byId(state.outcomes, id);
  const outcomes = closed
    .filter(({ id, closed_at }) => known(id) || now / 1000 - closed_at < RECENT_SECONDS)
    .map((card) => {
      const missed = { answeredHere: isMe(state, card.decided_by), missed: true };
      const end = { state: card.delivery ?? card.state, decided_by: card.decided_by };
      return { ...(known(card.id) ?? outcomeOf(card, missed)), ...end };
    });
  const forgotten = state.outcomes.filter(({ id }) => !byId(closed, id));
  const doubted = (outcome) => known(outcome.id)?.state === "unknown";
  return {
    outcomes: [...outcomes, ...forgotten].filter((it, age) => worthKeeping(it, age) || doubted(it)),
  };
}

export function extended({ cards }, { id, timeout, seconds_left }, now) {
  return { cards: patched(cards, id, { timeout, deadline: now + seconds_left * 1000 }) };
}

export function delivered({ outcomes }, { id, delivery }) {
  return { outcomes: patched(outcomes, id, { state: delivery }) };
}

export function wiped({ outcomes, runs, historyNews, wipes }, { approvals }) {
  return {
    outcomes: outcomes.filter(({ id }) => !approvals.includes(id)),
    runs: runs.filter(isRunning),
    historyNews: historyNews + 1,
    wipes: wipes + 1,
  };
}

/** Gives a test of whether what the page has just read of the history may still show. */
export function stillReadable({ wipes }) {
  return (state) => state.unlocked && state.wipes === wipes;
}

export function historyChanged({ historyNews }) {
  return { historyNews: historyNews + 1 };
}

/** Whether several gateways share the history. */
export const isTeam = ({ outline }) => outline?.gateways.length > 1;

/** Of a flow's progress on one phone. */
export const isRunning = ({ state }) => !["done", "failed", "stopped"].includes(state);

export function progressed({ runs }, row) {
  const index = runs.findIndex(({ run, device }) => run === row.run && device === row.device);
  return { runs: index < 0 ? [...runs, row] : runs.map((it, at) => (at === index ? row : it)) };
}

/** The reply to an Allow follows the event that closed its card. */
export function granted({ outcomes }, id, grant) {
  return { outcomes: patched(outcomes, id, { grant }) };
}

export function pictured({ cards }, id, screenshot) {
  return { cards: patched(cards, id, { screenshot }) };
}

/** Set before the call, since the event overtakes the reply; cleared if the call fails. */
export function answering({ cards, outcomes }, id, answeredHere) {
  return {
    cards: patched(cards, id, { answeredHere }),
    outcomes: patched(outcomes, id, { answeredHere }),
  };
}

/** What one person was shown is not for the next. */
export function greeted(state, status, session) {
  const stranger = session.client.id !== state.session?.client.id && { outcomes: [], push: null };
  return { connection: "open", ending: null, status, session, ...stranger };
}

/** Locks the page. What was under way may have happened, and no event will say. */
export function disconnected({ cards, outcomes }, connection) {
  const unknown = { state: "unknown" };
  return {
    connection,
    unlocked: false,
    steering: [],
    cards: [],
    outline: null,
    runs: [],
    outcomes: [
      ...cards.filter((card) => card.answeredHere).map((card) => outcomeOf(card, unknown)),
      ...outcomes.map((each) => (isUnderWay(each) ? { ...each, ...unknown } : each)),
    ],
  };
}
