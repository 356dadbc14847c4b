version: 1
id: settings.go-back
kind: probe
tags: [settings, navigation]
instruction: Go back to the first page of Settings, and change nothing.
given:
  - {page: Battery, app: Settings}
checks:
  - shows: Accessibility
  - in_front: Settings
  - element: Battery
  - changes: none
solution:
  - gesture: back
