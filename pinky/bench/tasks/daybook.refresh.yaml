version: 1
id: daybook.refresh
kind: probe
tags: [daybook, gesture]
instruction: Refresh my to-dos in Daybook, so that I can see what is new.
checks:
  - shows: Feed the cat
  - changes: none
solution:
  - launch: Daybook
  - gesture: pull_to_refresh
