version: 1
id: android.clock-stopwatch
kind: probe
tags: [clock, tap]
platforms: [android]
phone: real
untried: yes
apps: [com.google.android.deskclock]
instruction: Show me the stopwatch in Clock. Don't start or reset it.
setup:
  - launch: com.google.android.deskclock
  - tap: {id: tab_menu_alarm}
checks:
  - in_front: com.google.android.deskclock
  - {element: {id: tab_menu_stopwatch}, is: selected}
teardown:
  - launch: com.google.android.deskclock
  - tap: {id: tab_menu_alarm}
solution:
  - tap: {id: tab_menu_stopwatch}
