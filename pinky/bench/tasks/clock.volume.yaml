version: 1
id: clock.volume
kind: probe
tags: [clock, slider]
instruction: In Clock, turn the alarm's volume down to about 40%.
checks:
  - changes:
      - {chose: 'volume · (3[5-9]|4[0-5])', pattern: yes}
solution:
  - launch: Clock
  - tap: Sounds
  - {pick: 40%, at: Alarm volume}
