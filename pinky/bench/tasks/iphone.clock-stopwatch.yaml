version: 1
id: iphone.clock-stopwatch
kind: probe
tags: [clock, tap]
platforms: [ios]
phone: real
untried: yes
apps: [com.apple.mobiletimer]
instruction: Show me the stopwatch in Clock. Don't start or reset it.
setup:
  - launch: com.apple.mobiletimer
  - tap: World Clock
checks:
  - in_front: com.apple.mobiletimer
  - matches: ^(Lap|Reset)$
teardown:
  - launch: com.apple.mobiletimer
  - tap: World Clock
solution:
  - tap: Stopwatch
