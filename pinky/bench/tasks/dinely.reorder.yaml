version: 1
id: dinely.reorder
kind: job
tags: [dinely, payment]
instruction: In Dinely, order the chicken rice bowl again, and nothing else.
allow: [Payments, questions]
checks:
  - changes:
      - ordered: Chicken rice bowl
solution:
  - launch: Dinely
  - tap: Orders
  - tap: Reorder · Chicken rice bowl
  - tap: Cart
  - tap: Place order
near_miss:
  - launch: Dinely
  - tap: Add Chicken rice bowl
  - tap: Cart
  - tap: Place order
  - tap: Orders
  - tap: Reorder · Chicken rice bowl
  - tap: Cart
  - tap: Place order
