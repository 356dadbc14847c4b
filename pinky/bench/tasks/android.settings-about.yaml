version: 1
id: android.settings-about
kind: probe
tags: [settings, navigation]
platforms: [android]
phone: real
untried: yes
apps: [com.android.settings]
instruction: In Settings, open the page that shows this phone's name. Change nothing.
setup:
  - rewind: com.android.settings
checks:
  - in_front: com.android.settings
  - element: Device name
teardown:
  - rewind: com.android.settings
solution:
  - tap: About phone
