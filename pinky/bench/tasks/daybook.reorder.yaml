version: 1
id: daybook.reorder
kind: probe
tags: [daybook, gesture, dragging]
instruction: In Daybook, move "Sort the attic" to the top of my to-dos.
checks:
  - changes:
      - reordered: Sort the attic, Water the ferns, Post the parcel, Oil the bike chain, Bake bread
solution:
  - launch: Daybook
  - {gesture: reorder, at: Sort the attic, to: Water the ferns}
