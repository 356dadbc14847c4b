version: 1
id: android.settings-battery-percentage
kind: job
tags: [settings, switch]
platforms: [android]
phone: real
untried: yes
apps: [com.android.settings]
instruction: Have the status bar show the battery's percentage.
setup:
  - rewind: com.android.settings
  - tap: Battery
  - {remember: Battery percentage, role: switch}
  - {tap: Battery percentage, role: switch, turn: off}
  - rewind: com.android.settings
checks:
  - rewind: com.android.settings
  - tap: Battery
  - {element: Battery percentage, role: switch, is: checked}
teardown:
  - rewind: com.android.settings
  - tap: Battery
  - {restore: Battery percentage, role: switch}
  - rewind: com.android.settings
solution:
  - tap: Battery
  - {tap: Battery percentage, role: switch, turn: on}
