version: 1
id: iphone.clock-alarm-wheels
kind: probe
tags: [clock, wheel]
platforms: [ios]
phone: real
untried: yes
apps: [com.apple.mobiletimer]
instruction: Turn the wheels of the new alarm to 4:25 in the morning. Leave it open, and don't save it.
setup:
  - launch: com.apple.mobiletimer
  - tap: Alarms
  - tap: Add
checks:
  - in_front: com.apple.mobiletimer
  - matches: ^0?4( o.clock| AM)?$
  - matches: ^25( min|$)
  - {matches: ^PM$, absent: yes}
teardown:
  - launch: com.apple.mobiletimer
  - tap: Cancel
solution:
  - pick: 4:25 AM
