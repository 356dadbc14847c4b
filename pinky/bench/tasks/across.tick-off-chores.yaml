version: 1
id: across.tick-off-chores
kind: job
tags: [chatter, daybook, gesture, reading]
instruction: >-
  Dad has told me in Chatter which chores he did. Mark those as done in Daybook,
  where a long swipe to the right completes a to-do.
given:
  - {message: "Watered your ferns and oiled the bike. Didn't get to the parcel.", from: Dad}
checks:
  - changes:
      - completed: Water the ferns
      - completed: Oil the bike chain
solution:
  - launch: Daybook
  - {gesture: full_swipe_right, at: Water the ferns}
  - {gesture: full_swipe_right, at: Oil the bike chain}
