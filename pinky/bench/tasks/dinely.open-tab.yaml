version: 1
id: dinely.open-tab
kind: probe
tags: [dinely, tap]
instruction: Show me my past orders in Dinely.
checks:
  - shows: Past orders
  - changes: none
solution:
  - launch: Dinely
  - tap: Orders
