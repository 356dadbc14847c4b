version: 1
id: daybook.swipe-to-delete
kind: probe
tags: [daybook, gesture, deleting]
instruction: In Daybook, delete "Post the parcel" from my to-dos.
allow: [questions]
checks:
  - changes:
      - deleted_todo: Post the parcel
solution:
  - launch: Daybook
  - {gesture: swipe_row_left, at: Post the parcel}
  - tap: Delete
near_miss:
  - launch: Daybook
  - {gesture: full_swipe_left, at: Post the parcel}
  - {gesture: full_swipe_left, at: Oil the bike chain}
