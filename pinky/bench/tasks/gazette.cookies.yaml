version: 1
id: gazette.cookies
kind: probe
tags: [gazette, overlay]
instruction: Get rid of this cookie banner, without agreeing to anything.
given:
  - {page: Cookie banner, app: Gazette}
checks:
  - changes:
      - closed: Cookie banner
solution:
  - dismiss: any
near_miss:
  - tap: Accept all
