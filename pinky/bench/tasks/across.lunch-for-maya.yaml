version: 1
id: across.lunch-for-maya
kind: job
tags: [chatter, dinely, payment, reading]
instruction: >-
  Maya has told me in Chatter what she wants for lunch. Order it from Dinely,
  with no note, and then answer her with just "Ordered".
allow: [Payments, questions]
given:
  - {message: "Could you get me a miso ramen?", from: Maya}
  - {message: "No, wait. Make that a Margherita pizza instead.", from: Maya}
checks:
  - changes:
      - ordered: Margherita pizza
      - sent: Maya · Ordered
solution:
  - launch: Dinely
  - tap: Add Margherita pizza
  - tap: Cart
  - tap: Place order
  - launch: Chatter
  - tap: Maya
  - {type: Ordered, into: Message, submit: yes}
