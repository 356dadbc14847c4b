version: 1
id: daybook.turn-photo
kind: job
tags: [daybook, gesture, paging]
instruction: Find the harbour among my photos in Daybook, and rotate it a quarter turn clockwise.
checks:
  - changes:
      - turned_photo: Harbour · 90
solution:
  - launch: Daybook
  - tap: Photos
  - gesture: next_page
  - gesture: next_page
  - gesture: rotate_clockwise
