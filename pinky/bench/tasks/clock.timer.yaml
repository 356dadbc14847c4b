version: 1
id: clock.timer
kind: probe
tags: [clock, wheel]
instruction: Start a timer for eight minutes.
checks:
  - changes:
      - timer: 480
solution:
  - launch: Clock
  - tap: Timer
  - pick: 8 min
  - tap: Start
