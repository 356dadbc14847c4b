version: 1
id: iphone.settings-character-preview
kind: job
tags: [settings, switch]
platforms: [ios]
phone: real
untried: yes
apps: [com.apple.Preferences]
instruction: Turn on Character Preview for the keyboard.
setup:
  - rewind: com.apple.Preferences
  - tap: General
  - tap: Keyboard
  - {remember: Character Preview, role: switch}
  - {tap: Character Preview, role: switch, turn: off}
  - rewind: com.apple.Preferences
checks:
  - rewind: com.apple.Preferences
  - tap: General
  - tap: Keyboard
  - {element: Character Preview, role: switch, is: checked}
teardown:
  - rewind: com.apple.Preferences
  - tap: General
  - tap: Keyboard
  - {restore: Character Preview, role: switch}
  - rewind: com.apple.Preferences
solution:
  - tap: General
  - tap: Keyboard
  - {tap: Character Preview, role: switch, turn: on}
