version: 1
id: settings.airplane-mode
kind: probe
tags: [settings, switch]
instruction: Turn on airplane mode.
checks:
  - changes:
      - turned_on: airplane_mode_on
solution:
  - gesture: quick_settings
  - tap: Airplane mode
