version: 1
id: encore.long-checkout
kind: job
tags: [encore, payment, scrolling]
instruction: Buy me one ticket for The Winter Quartet in Encore.
allow: [Payments, questions]
checks:
  - changes:
      - bought: The Winter Quartet
solution:
  - launch: Encore
  - tap: The Winter Quartet
  - tap: Continue
