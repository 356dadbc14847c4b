version: 1
id: system.go-home
kind: probe
tags: [navigation]
instruction: Get me out of this checkout and back to the home screen.
given:
  - {page: pay, app: Encore}
checks:
  - in_front: home
  - changes: none
solution:
  - gesture: home
