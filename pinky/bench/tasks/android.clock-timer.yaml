version: 1
id: android.clock-timer
kind: job
tags: [clock, keypad]
platforms: [android]
phone: real
untried: yes
apps: [com.google.android.deskclock]
instruction: In Clock, enter a timer of 12 minutes and 40 seconds, but don't start it.
# The keypad shows only while the phone has no timer. Holding its backspace empties it,
# and that key is disabled until there is a digit.
setup:
  - launch: com.google.android.deskclock
  - tap: {id: tab_menu_timer}
  - tap: {id: timer_setup_digit_1}
  - long_press: {id: timer_setup_delete}
checks:
  - in_front: com.google.android.deskclock
  - matches: '00h 12m 40s|\b0 hours, 12 minutes, 40 seconds'
  - element: {id: timer_setup_digit_1}
teardown:
  - launch: com.google.android.deskclock
  - tap: {id: tab_menu_timer}
  - tap: {id: timer_setup_digit_1}
  - long_press: {id: timer_setup_delete}
solution:
  - tap: {id: timer_setup_digit_1}
  - tap: {id: timer_setup_digit_2}
  - tap: {id: timer_setup_digit_4}
  - tap: {id: timer_setup_digit_0}
