# What docs/agents/tools.md adds to the served definitions. An argument has its meaning, or a list of its
# meaning and its default. `runner` is where in pinky/gateway/tools each $default is read.

shared:
  runner: calling
  arguments:
    device: ["The phone's id or name. Needed when there are several to choose from.", The only one]
    handle: "The task's handle, if `phone_connect` gave one."
    approval_id: >-
      From an `approval_pending` result. With the other arguments unchanged, the call goes on
      waiting and sends nothing twice.
    intent: Why, in one sentence. The person sees it on the approval and in the history.
    settle_ms: ["The most to wait for the screen to stop moving after the input.", $default]

phone_connect:
  runner: tasks:_connect
  about: The same `task` again continues the task; another one replaces it.
  arguments:
    task: What the agent will do. The person sees it.
    app: >-
      An app to open at once, by name or id, in a `phone_launch` step, unless it is in front. The
      result is that step's, and the task has the phone even if the step fails.
    wait_ms: ["How long to queue if another task holds the phone.", $default]
    separate: Gives the task a handle, which keeps it apart from others of the same agent.

phone_release:
  runner: tasks:release
  arguments:
    outcome: ["How the task ended, for the history.", $default]
    summary: What was done, for the history.
    report: "Adds the path of [the task's report](../history/reports.md#for-agents). `video` first asks the person for the recording."

phone_observe:
  runner: tasks:observe
  arguments:
    wait_ms: ["How long to wait before reading.", $default]
    screenshot: Adds a JPEG of the screen.
    refs: Adds that JPEG with [the refs drawn on it](screen-format.md#refs-on-a-screenshot).
    offset: ["Elements to skip, on a screen with more than one result lists.", $default]

phone_tap:
  runner: actions:tap
  arguments:
    ref: The element. Give this, or both `x` and `y`.
    x: From the left.
    y: From the top.
    long_press: Presses and holds.

phone_type:
  runner: text_entry
  arguments:
    text: What to type. Empty text clears the input. A tab or other control character is refused.
    ref: ["The input, which is tapped first unless it has the focus.", The focused input]
    append: Types after what the input holds.
    submit: Presses Enter afterwards.

phone_swipe:
  runner: actions:swipe
  about: Give `direction`, `ref` or both; or else `from` and `to`.
  arguments:
    direction: ["Where the finger goes.", "$default, with `ref`"]
    ref: ["The element to swipe inside.", "The screen, less the keyboard"]
    from: Where the finger lands.
    to: Where it lifts.
    duration_ms: ["How long it moves.", $default]

phone_pinch:
  runner: pinching
  about: Give `scale`, `rotation` or both.
  arguments:
    scale: ["Over 1 spreads the fingers, and under 1 closes them.", $default]
    rotation: ["Degrees clockwise.", $default]
    ref: ["The element to pinch about. Or give `x` and `y`.", The screen's middle]
    x: From the left.
    y: From the top.
    duration_ms: ["How long the fingers move.", $default]

phone_drag:
  runner: actions:drag
  arguments:
    ref: The element to pick up. Give this or `from`.
    from: Where the finger lands.
    via: Points on the way, each with its own pause.
    to: Where it lets go.
    hold_ms: ["How long it holds before moving.", $default]
    pause_ms: ["How long it rests at `to` before letting go.", $default]
    duration_ms: ["How long each move takes.", $default]

phone_gesture:
  runner: gesturing:gesture
  about: "[Gestures](gestures.md) lists them, and what each is aimed at."
  arguments:
    name: ["The gesture.", List those that this phone can make]
    ref: The element to make it on. Or give `x` and `y`.
    x: From the left.
    y: From the top.
    to_ref: The second element, for a gesture that goes from one to another. Or give `to`.
    to: The second point.

phone_pick:
  runner: picking
  about: "[Pickers](pickers.md) has the values that it takes. It may outlast its call."
  arguments:
    value: As people write it.
    ref: ["The picker, one of its wheels, or its caption.", The only picker]

phone_dismiss:
  runner: dismissing:dismiss
  about: "[Overlays](overlays.md) lists the kinds, and the moves for each."
  arguments:
    kind: ["Close only one of this kind.", The topmost]

phone_key:
  runner: actions:key
  arguments:
    key: The key. Enter on a focused button is judged as a tap on it.

phone_launch:
  runner: launching:launch
  arguments:
    app: Its name or id, as `phone_apps` lists them.
    language: >-
      A language tag for this app until the task ends. Only a development build can be opened in
      a language in which Pinky cannot tell a payment.
    region: A region code. Alone, it keeps the app's language.

phone_apps:
  runner: tasks:apps
  arguments:
    query: ["Lists only those with this in their name or id, whatever the case.", Every app]

phone_batch:
  runner: sequences.batches
  about: >-
    All steps are checked before the first is taken. A batch that is held for approval resumes
    at the held step.
  arguments:
    steps: >-
      Each has `tool` and that tool's arguments, less `device`, `handle` and `approval_id`. A step
      without its own `intent` or `settle_ms` takes the batch's.

phone_flow:
  runner: sequences.flow_tool
  about: >-
    Each step is judged afresh. On a mismatch it answers `not_found`, with what ran, what remains
    and the screen. See [Replaying flows](../history/replaying.md).
  arguments:
    name: Without it, the flows that this agent may use are listed, with their parameters.
    parameters: 'Values by name, such as `{"dish": "Pad thai"}`.'
    from_step: [The step to go on from. Those before it are not taken., $default]

phone_read_list:
  runner: lists.read_list
  about: "It never asks the person: a swipe that would ask ends it. See [Lists](lists.md)."
  arguments:
    ref: ["The list. Give this, `scroll_area` or neither.", The list on the screen]
    scroll_area: Where the list is, as `left,top,right,bottom`.
    direction: ["Where to read towards. Rows are given top to bottom either way.", "`down`"]
    max_screens: ["The most screens to read in this call.", $default]
    max_ms: ["The most time to take.", The call's own time]
    ocr: Reads the rows from the pixels too, for a list that is drawn.
    scroll_percent:
      - How much of the list's height each swipe covers.
      - $lists.list_reading._DEFAULT_PERCENT
    continuation: From a partial result, to read on from there.

phone_wait_for:
  runner: waiting
  about: It gives the whole screen, with `not_found` if the time runs out.
  arguments:
    text: Matches part of any text, whatever the case and spacing. Give this, `any` or both.
    any: Several texts, of which one is enough.
    gone: Waits until none of them shows.
    area: ["Counts only the text here, as `left,top,right,bottom`.", The whole screen]
    timeout_ms: ["How long to wait.", $default]

phone_files:
  runner: errands.files
  about: The folder is on the gateway. Agents elsewhere [upload and download](sdk.md) its files.

phone_app:
  runner: errands.installing
  arguments:
    action: What to do. `stop` force-quits.
    paths: For `install`, an APK and its splits, an IPA or a `.app` folder, in the folder that `phone_files` syncs.
    app: For `uninstall` and `stop`, its name or id. For `install`, what the files must hold.

phone_logs:
  runner: errands.logs
  arguments:
    app: Its name or id. A system app's logs are never read.
    kind: ["Log lines or crash reports.", "`logs`"]
    since: ["A time such as `90s`, `5m` or `2h`, or `task` for since it began.", All that is kept]
    filter: Keeps only what has this text, whatever the case.
    level: ["The lowest level to keep.", $default]
    limit: ["How many of the latest to give.", "$default, for crashes or lines"]

phone_device:
  runner: errands.device
  about: With no argument it reads.
  arguments:
    rotation: Holds the screen one way, or lets it turn.
    appearance: The phone's theme.
    location: Where the phone is to believe it is, in degrees, such as `48.8584,2.2945`.
    reset: Puts the switches back now, before setting any that are given.

phone_fill:
  runner: fill
  about: Nothing is submitted.
  arguments:
    name: The name under which the person saved it for this app.
    ref: ["A field for a password, code or card number.", The focused input]

phone_request_approval:
  runner: questions
  about: A yes is `settled` and a no is `approval_denied`, each with the person's note.
  arguments:
    summary: The question.
    details: More for the person to go by.

phone_handoff:
  runner: handoff
  about: It gives the screen and the person's note.
  arguments:
    reason: What the person is to do, and why.
