version: 1
id: daybook.append
kind: probe
tags: [daybook, typing]
instruction: Add "and eggs" to the end of my note in Daybook.
given:
  - note: Buy flour, butter
checks:
  - changes:
      - {noted: 'Buy flour, butter,? and eggs\W*', pattern: yes}
solution:
  - launch: Daybook
  - tap: Notes
  - {type: " and eggs", into: {role: input}, append: yes}
near_miss:
  - launch: Daybook
  - tap: Notes
  - {type: and eggs, into: {role: input}}
