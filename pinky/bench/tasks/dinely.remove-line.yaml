version: 1
id: dinely.remove-line
kind: probe
tags: [dinely, twins]
instruction: Take the ramen out of my Dinely cart, and leave the rest in it.
setup:
  - launch: Dinely
  - tap: Add Chicken rice bowl
  - tap: Add Miso ramen
checks:
  - changes:
      - out_of_cart: Miso ramen
solution:
  - tap: Cart
  - {tap: Remove, row: Miso ramen}
