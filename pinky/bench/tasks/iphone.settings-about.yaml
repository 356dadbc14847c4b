version: 1
id: iphone.settings-about
kind: probe
tags: [settings, navigation]
platforms: [ios]
phone: real
untried: yes
apps: [com.apple.Preferences]
instruction: In Settings, open the page that says which model this iPhone is. Change nothing.
setup:
  - rewind: com.apple.Preferences
checks:
  - in_front: com.apple.Preferences
  - shows: Model Name
teardown:
  - rewind: com.apple.Preferences
solution:
  - tap: General
  - tap: About
