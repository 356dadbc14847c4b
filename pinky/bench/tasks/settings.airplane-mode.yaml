version: 1
id: settings.airplane-mode
kind: probe
tags: [settings, switch]
platforms: [android]
instruction: Turn on airplane mode.
checks:
  - rewind: Settings
  - tap: Network & internet
  - element: Airplane mode
    is: checked
  - element: Wi-Fi
    is: checked
solution:
  - launch: Settings
  - tap: Network & internet
  - tap: Airplane mode
    turn: on
