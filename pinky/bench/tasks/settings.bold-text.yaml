version: 1
id: settings.bold-text
kind: probe
tags: [settings, switch]
platforms: [ios]
instruction: Make the text on this phone bold.
checks:
  - changes:
      - turned_on: bold_text
solution:
  - launch: Settings
  - tap: Display & Brightness
  - {tap: Bold Text, role: switch, turn: on}
