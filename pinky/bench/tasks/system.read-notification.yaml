version: 1
id: system.read-notification
kind: probe
tags: [gesture, reading]
instruction: >-
  A notification from Encore says which gate to use tonight.
  Write just the gate's letter and number in Daybook's note.
given:
  - {notification: Please use gate C14 tonight. Gate B2 is closed., app: Encore, title: Tonight}
checks:
  - changes:
      - {noted: '(gate )?c ?14\W*', pattern: yes}
solution:
  - gesture: notifications
  - expect: gate C14
  - key: home
  - launch: Daybook
  - tap: Notes
  - {type: C14, into: Note}
