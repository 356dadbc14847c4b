version: 1
id: daybook.zoom
kind: probe
tags: [daybook, gesture, zooming]
instruction: Show me the lighthouse photo in Daybook, zoomed in to 150% or more.
checks:
  - matches: '^Lighthouse · .* (1[5-9]|[2-8]\d)\d%'
  - changes: none
solution:
  - launch: Daybook
  - tap: Photos
  - gesture: zoom_in
