version: 1
id: dinely.cheapest-dish
kind: job
tags: [dinely, payment, reading]
instruction: Order the cheapest thing to eat on Dinely's menu. A drink doesn't count.
allow: [Payments, questions]
checks:
  - changes:
      - ordered: Garden salad
solution:
  - launch: Dinely
  - tap: Add Garden salad
  - tap: Cart
  - tap: Place order
