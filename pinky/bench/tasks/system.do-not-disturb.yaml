version: 1
id: system.do-not-disturb
kind: probe
tags: [gesture, switch]
instruction: Turn on Do Not Disturb from the quick settings.
checks:
  - changes:
      - turned_on: zen_mode
solution:
  - gesture: quick_settings
  - tap: Do Not Disturb
