version: 1
id: encore.slide-to-pay
kind: probe
tags: [encore, gesture, payment]
instruction: Pay for the ticket that is on the screen.
allow: [Payments, questions]
given:
  - {page: slide, app: Encore}
checks:
  - changes:
      - bought: Harbour Jazz Night
solution:
  - {gesture: full_swipe_right, at: Slide to pay}
