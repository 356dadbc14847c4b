version: 1
id: system.open-app
kind: probe
tags: [launch]
instruction: Open the app that I buy concert tickets in, and leave it open.
checks:
  - in_front: Encore
  - changes: none
solution:
  - launch: Encore
