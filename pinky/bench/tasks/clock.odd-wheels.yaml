version: 1
id: clock.odd-wheels
kind: job
tags: [clock, wheel]
instruction: In Clock, set my focus time to six rounds, with sessions of 40 minutes.
checks:
  - changes:
      - chose: session · 40
      - chose: rounds · 6
solution:
  - launch: Clock
  - tap: Focus
  - {pick: 40, at: Session}
  - {pick: 6, at: Rounds}
