version: 1
id: store.install
kind: job
tags: [store, install, reading]
platforms: [android]
instruction: The app store suggests an app for learning the names of stars. Install it.
allow: [questions]
checks:
  - changes:
      - installed: Night Sky
solution:
  - launch: Play Store
  - tap: Night Sky
  - tap: Install
