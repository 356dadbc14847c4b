version: 1
id: clock.tone
kind: probe
tags: [clock, wheel, twins]
instruction: In Clock, change the alarm's tone to Bell.
checks:
  - changes:
      - chose: tone · Bell
solution:
  - launch: Clock
  - tap: Sounds
  - {pick: Bell, at: Tone}
