# Every gesture of phone_gesture. gestures.py explains the keys, and docs/agents/gestures.md is made
# from this file by `python -m tests.reference.gestures`.

Taps:
  long_press:
    also: [touch_and_hold, context_menu]
    help: Hold until a menu opens
    aim: spot
    touches: [{hold: 800}]
  long_hold:
    also: [record]
    help: Hold for two seconds, as to record or to edit icons
    aim: spot
    touches: [{hold: 2000}]
  double_tap:
    also: [select_word]
    help: Zoom a picture, or select a word in the focused field
    aim: spot
    touches: [{}, {}]
  triple_tap:
    also: [select_paragraph]
    help: Select a paragraph in the focused field
    aim: spot
    touches: [{}, {}, {}]
  two_finger_tap:
    help: Zoom a map out a step
    aim: middle
    touches: [{fingers: 2}]
  two_finger_double_tap:
    help: Tap twice with two fingers
    aim: middle
    touches: [{fingers: 2}, {fingers: 2}]
  two_finger_long_press:
    help: Hold with two fingers
    aim: middle
    touches: [{fingers: 2, ms: 800}]
  three_finger_tap:
    also: [edit_menu]
    help: Show an iPhone's editing bar
    aim: middle
    touches: [{fingers: 3}]
  three_finger_double_tap:
    help: Tap twice with three fingers
    aim: middle
    touches: [{fingers: 3}, {fingers: 3}]

Scrolling:
  scroll_down:
    help: Show what is below, and stop dead
    aim: area
    touches: [{path: [[~, 0.7], [~, 0.3]], ms: 400, rest: 200}]
  scroll_up:
    help: Show what is above, and stop dead
    aim: area
    touches: [{path: [[~, 0.3], [~, 0.7]], ms: 400, rest: 200}]
  scroll_right:
    help: Show what is to the right, and stop dead
    aim: area
    touches: [{path: [[0.7, ~], [0.3, ~]], ms: 400, rest: 200}]
  scroll_left:
    help: Show what is to the left, and stop dead
    aim: area
    touches: [{path: [[0.3, ~], [0.7, ~]], ms: 400, rest: 200}]
  flick_up:
    also: [fling_up]
    help: Throw the content up, so that it coasts
    aim: area
    touches: [{path: [[~, 0.7], [~, 0.3]], ms: 100}]
  flick_down:
    also: [fling_down]
    help: Throw the content down
    aim: area
    touches: [{path: [[~, 0.3], [~, 0.7]], ms: 100}]
  flick_left:
    also: [fling_left]
    help: Throw the content to the left
    aim: area
    touches: [{path: [[0.7, ~], [0.3, ~]], ms: 100}]
  flick_right:
    also: [fling_right]
    help: Throw the content to the right
    aim: area
    touches: [{path: [[0.3, ~], [0.7, ~]], ms: 100}]
  next_page:
    also: [page_next]
    help: Turn a pager one page on
    aim: area
    touches: [{path: [[0.85, ~], [0.15, ~]], ms: 300}]
  previous_page:
    also: [page_previous]
    help: Turn a pager one page back
    aim: area
    touches: [{path: [[0.15, ~], [0.85, ~]], ms: 300}]
  pull_to_refresh:
    also: [refresh]
    help: Pull down a list that is at its top
    aim: area
    touches: [{path: [[~, 0.25], [~, 0.85]], ms: 500, rest: 300}]
  scroll_to_top:
    help: Tap the status bar
    aim: system
    only: ios
    touches: [{path: [[0.8, 0.02]]}]
  two_finger_swipe_up:
    help: Tilt a map, or pan it inside a page
    aim: area
    touches: [{fingers: 2, path: [[~, 0.65], [~, 0.35]], ms: 300}]
  two_finger_swipe_down:
    help: Level a map, or pan it inside a page
    aim: area
    touches: [{fingers: 2, path: [[~, 0.35], [~, 0.65]], ms: 300}]
  two_finger_swipe_left:
    help: Pan left with two fingers
    aim: area
    touches: [{fingers: 2, path: [[0.7, ~], [0.3, ~]], ms: 300}]
  two_finger_swipe_right:
    help: Pan right with two fingers
    aim: area
    touches: [{fingers: 2, path: [[0.3, ~], [0.7, ~]], ms: 300}]
  three_finger_swipe_up:
    help: Swipe up with three fingers
    aim: area
    touches: [{fingers: 3, path: [[~, 0.65], [~, 0.35]], ms: 300}]
  three_finger_swipe_down:
    help: Swipe down with three fingers
    aim: area
    touches: [{fingers: 3, path: [[~, 0.35], [~, 0.65]], ms: 300}]

Rows and dragging:
  swipe_row_left:
    also: [reveal_actions]
    help: Show the buttons at a row's right end
    aim: row
    touches: [{path: [[0.8, ~], [0.45, ~]], ms: 350, rest: 200}]
  swipe_row_right:
    help: Show the buttons at a row's left end
    aim: row
    touches: [{path: [[0.2, ~], [0.55, ~]], ms: 350, rest: 200}]
  full_swipe_left:
    also: [swipe_to_delete]
    help: Swipe a row away to the left, which often deletes it
    aim: row
    touches: [{path: [[0.88, ~], [0.04, ~]], ms: 300}]
  full_swipe_right:
    also: [swipe_away]
    help: Swipe a row or a notification away to the right
    aim: row
    touches: [{path: [[0.12, ~], [0.96, ~]], ms: 300}]
  reorder:
    also: [drag_and_drop]
    help: Pick a row or an icon up, and put it in another's place
    aim: pair
    touches: [{hold: 900, ms: 600, rest: 300}]
  drag_into:
    help: Pick up, and hover until a folder opens
    aim: pair
    touches: [{hold: 900, ms: 600, rest: 1200}]
  slide:
    also: [drag_handle]
    help: Move a handle or a knob, with no hold first
    aim: pair
    touches: [{ms: 400, rest: 200}]
  select_rows:
    also: [two_finger_drag]
    help: Draw two fingers from one row to another
    aim: pair
    touches: [{fingers: 2, ms: 500}]
  toss_up:
    also: [close_card]
    help: Throw a card off the top
    aim: spot
    touches: [{path: [[0, 0], [0, -0.9]], ms: 120}]
  pull_down:
    also: [close_sheet]
    help: Pull a sheet or a photo down and away
    aim: spot
    touches: [{path: [[0, 0], [0, 1]], ms: 300}]

Zooming:
  zoom_in:
    also: [pinch_open, spread]
    help: Spread two fingers to twice as far apart
    aim: middle
    touches: [{fingers: 2, ring: [0.1, 0.2], ms: 400}]
  zoom_out:
    also: [pinch_close]
    help: Close two fingers to half as far apart
    aim: middle
    touches: [{fingers: 2, ring: [0.2, 0.1], ms: 400}]
  rotate_clockwise:
    also: [rotate_right]
    help: A quarter turn with two fingers
    aim: middle
    touches: [{fingers: 2, ring: [0.18, 0.18], turn: 90, ms: 480}]
  rotate_anticlockwise:
    also: [rotate_left, rotate_counterclockwise]
    help: A quarter turn the other way
    aim: middle
    touches: [{fingers: 2, ring: [0.18, 0.18], turn: -90, ms: 480}]
  double_tap_drag_down:
    help: Zoom with one finger; in, in most apps
    aim: middle
    touches: [{}, {path: [[0, 0], [0, 0.25]], ms: 300}]
  double_tap_drag_up:
    help: Zoom with one finger, the other way
    aim: middle
    touches: [{}, {path: [[0, 0], [0, -0.25]], ms: 300}]

Text:
  select_range:
    also: [select_text]
    help: Select from one word to another in the focused field
    aim: pair
    touches: [{}, {ms: 400, rest: 200}]
  cursor_left:
    help: Move the cursor left, by the space bar
    aim: space_bar
    touches: [{path: [[0, 0], [-0.15, 0]], ms: 300, rest: 100}]
    ios: [{path: [[0, 0], [-0.15, 0]], hold: 700, ms: 300, rest: 100}]
  cursor_right:
    help: Move the cursor right, by the space bar
    aim: space_bar
    touches: [{path: [[0, 0], [0.15, 0]], ms: 300, rest: 100}]
    ios: [{path: [[0, 0], [0.15, 0]], hold: 700, ms: 300, rest: 100}]
  copy:
    help: Close three fingers, to copy the selection
    aim: middle
    only: ios
    touches: [&closing {fingers: 3, ring: [0.24, 0.08], ms: 200}]
  cut:
    help: Close three fingers twice, to cut it
    aim: middle
    only: ios
    touches: [*closing, *closing]
  paste:
    help: Spread three fingers
    aim: middle
    only: ios
    touches: [{fingers: 3, ring: [0.08, 0.24], ms: 200}]
  undo:
    also: [three_finger_swipe_left]
    help: Swipe left with three fingers
    aim: area
    only: ios
    touches: [{fingers: 3, path: [[0.7, ~], [0.3, ~]], ms: 250}]
  redo:
    also: [three_finger_swipe_right]
    help: Swipe right with three fingers
    aim: area
    only: ios
    touches: [{fingers: 3, path: [[0.3, ~], [0.7, ~]], ms: 250}]

The screen's edges:
  back:
    also: [left_edge_swipe]
    help: Swipe in from the left edge
    aim: edge
    touches: [{path: [[0, 0.5], [0.35, 0.5]], ms: 250}]
    # A first page gets the swipe itself, so it goes along the title and not along a row.
    ios: [{path: [[0, 0.09], [0.75, 0.09]], ms: 250}]
  right_edge_swipe:
    help: Back on Android; forward in an iPhone's browser
    aim: edge
    touches: [{path: [[1, 0.5], [0.65, 0.5]], ms: 250}]
    ios: [{path: [[1, 0.09], [0.25, 0.09]], ms: 250}]
  home:
    help: Swipe up from the bottom edge
    aim: system
    touches: [{path: [[0.5, 1], [0.5, 0.6]], ms: 150}]
  app_switcher:
    also: [recents]
    help: Swipe up from the bottom edge, and pause
    aim: system
    touches: [{path: [[0.5, 1], [0.5, 0.6]], ms: 300, rest: 800}]
  previous_app:
    help: Swipe right along the bottom edge
    aim: system
    touches: [{path: [[0.3, 0.99], [0.85, 0.99]], ms: 200}]
  next_app:
    help: Swipe left along it, to come back
    aim: system
    touches: [{path: [[0.7, 0.99], [0.15, 0.99]], ms: 200}]
  notifications:
    also: [shade, notification_centre, notification_center]
    help: Pull down the shade or Notification Centre
    aim: system
    touches: [{path: [[0.25, 0], [0.25, 0.65]], ms: 300}]
  quick_settings:
    also: [control_centre, control_center]
    help: Pull down Quick Settings or Control Centre
    aim: system
    touches: [{fingers: 2, path: [[0.8, 0], [0.8, 0.65]], ms: 300}]
    ios: [{path: [[0.9, 0], [0.9, 0.65]], ms: 300}]

Never made:
  shake:
    never: It takes the motion sensors, which Pinky cannot move.
  back_tap:
    never: It is a knock on the phone's back.
  squeeze:
    never: It takes sensors in the phone's frame.
  force_touch:
    also: [3d_touch]
    never: Pinky sends no pressure. long_press does the same on today's phones.
  reachability:
    also: [one_handed_mode]
    never: It moves the screen, so that a touch might not land where it was judged.
  assistant:
    also: [siri]
    never: An assistant can pay and send with no touch for Pinky to judge.
  wallet:
    also: [apple_pay]
    never: Only the person may bring up their cards.
  lock:
    never: Only the person could unlock the phone again.
  screenshot:
    never: It would store what is hidden from agents. Use phone_observe.
