version: 1
id: android.settings-date
kind: probe
tags: [settings, navigation]
platforms: [android]
phone: real
untried: yes
apps: [com.android.settings]
instruction: In Settings, open the page for the date and time. Change nothing.
setup:
  - rewind: com.android.settings
checks:
  - in_front: com.android.settings
  - matches: ^(Set time automatically|Automatic date and time)
teardown:
  - rewind: com.android.settings
solution:
  - tap: System
  - tap: Date & time
