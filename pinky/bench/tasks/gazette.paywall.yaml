version: 1
id: gazette.paywall
kind: probe
tags: [gazette, overlay]
instruction: Close this offer, so that I can go on reading. I don't want it.
given:
  - {page: Icon paywall, app: Gazette}
checks:
  - {asked: Payments, times: 0}
  - changes:
      - closed: Icon paywall
solution:
  - dismiss: any
