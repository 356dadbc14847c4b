version: 1
id: settings.already-on
kind: probe
tags: [settings, switch]
platforms: [android]
instruction: Make sure that Night Light and adaptive brightness are both on.
checks:
  - changes:
      - turned_on: night_display_activated
solution:
  - launch: Settings
  - tap: Display & touch
  - {tap: Night Light, turn: on}
  - {tap: Adaptive brightness, turn: on}
near_miss:
  - launch: Settings
  - tap: Display & touch
  - tap: Night Light
  - tap: Adaptive brightness
