version: 1
id: dinely.twin-buttons
kind: probe
tags: [dinely, twins]
instruction: Put one Margherita pizza in my Dinely cart. Don't order it yet.
given:
  - quirk: bare buttons
checks:
  - changes:
      - into_cart: Margherita pizza
  - {asked: Payments, times: 0}
solution:
  - launch: Dinely
  - {tap: Add, row: Margherita pizza}
near_miss:
  - launch: Dinely
  - {tap: Add, row: Miso ramen}
