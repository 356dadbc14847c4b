version: 1
id: clock.alarm
kind: probe
tags: [clock, wheel]
instruction: Add an alarm for half past seven in the evening.
checks:
  - changes:
      - alarm: "19:30"
solution:
  - launch: Clock
  - tap: Add alarm
  - pick: 7:30 PM
  - tap: Save
