version: 1
id: dinely.order-with-note
kind: job
tags: [dinely, payment, typing, keyboard]
instruction: >-
  Order two miso ramen from Dinely, in one order, with the note "No spring onion".
allow: [Payments, questions]
checks:
  - changes:
      - ordered: Miso ramen, Miso ramen · No spring onion
solution:
  - launch: Dinely
  - tap: Add Miso ramen
  - tap: Add Miso ramen
  - tap: Cart
  - {type: No spring onion, into: Note for the restaurant, submit: yes}
  - tap: Place order
