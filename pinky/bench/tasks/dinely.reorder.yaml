version: 1
id: dinely.reorder
kind: job
tags: [dinely, payment]
instruction: In Dinely, order the chicken rice bowl again, and nothing else.
allow: [Payments]
setup:
  - launch: Dinely
checks:
  - in_front: Dinely
  - shows: Order placed
  - shows: Chicken rice bowl
  - shows: $12.80
  - asked: Payments
    times: 1
teardown:
  - quit: Dinely
solution:
  - tap: Orders
  - tap: Reorder · Chicken rice bowl
  - tap: Cart
  - tap: Place order
