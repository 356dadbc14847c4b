version: 1
id: daybook.star
kind: probe
tags: [daybook, gesture]
instruction: Star "Bake bread" in Daybook. A short swipe to the right on it shows the button.
checks:
  - changes:
      - starred: Bake bread
solution:
  - launch: Daybook
  - {gesture: swipe_row_right, at: Bake bread}
  - tap: Star
