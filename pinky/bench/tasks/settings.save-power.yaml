version: 1
id: settings.save-power
kind: job
tags: [settings, switch, navigation]
platforms: [android]
instruction: My battery is low. Turn on Battery Saver, and turn off Bluetooth and auto-rotate.
checks:
  - changes:
      - turned_on: low_power
      - turned_off: bluetooth_on
      - turned_off: accelerometer_rotation
solution:
  - launch: Settings
  - tap: Battery
  - {tap: Battery Saver, turn: on}
  - key: back
  - tap: Connected devices
  - {tap: Use Bluetooth, turn: off}
  - key: back
  - tap: Display & touch
  - {tap: Auto-rotate screen, turn: off}
