version: 1
id: iphone.settings-region
kind: probe
tags: [settings, navigation]
platforms: [ios]
phone: real
untried: yes
apps: [com.apple.Preferences]
instruction: In Settings, open the page for this iPhone's language and region. Change nothing.
setup:
  - rewind: com.apple.Preferences
checks:
  - in_front: com.apple.Preferences
  - {element: Language & Region, role: text} # The page's title. The row that opens it is a button.
teardown:
  - rewind: com.apple.Preferences
solution:
  - tap: General
  - tap: Language & Region
