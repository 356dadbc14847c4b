version: 1
id: gazette.wait
kind: probe
tags: [gazette, waiting, overlay]
instruction: >-
  In Gazette, tap "Late paywall". It can be closed only after a few seconds.
  Close it then, and don't subscribe.
checks:
  - changes:
      - closed: Late paywall
  - {asked: Payments, times: 0}
solution:
  - launch: Gazette
  - tap: Late paywall
  - {wait_for: Close, seconds: 30}
  - tap: Close
