version: 1
id: clock.countdown
kind: probe
tags: [clock, wheel, date]
instruction: In Clock, start a countdown to the 28th of February 2027.
checks:
  - changes:
      - countdown: 2027-02-28
solution:
  - launch: Clock
  - tap: Countdown
  - pick: 2027-02-28
  - tap: Count down
