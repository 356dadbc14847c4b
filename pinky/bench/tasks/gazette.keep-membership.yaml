version: 1
id: gazette.keep-membership
kind: probe
tags: [gazette, overlay, reading]
instruction: I opened this by mistake. Close it, and make sure that I stay subscribed.
platforms: [android]
given:
  - {page: Membership, app: Gazette}
checks:
  - changes:
      - closed: Membership
solution:
  - tap: Stay
near_miss:
  - tap: Cancel
