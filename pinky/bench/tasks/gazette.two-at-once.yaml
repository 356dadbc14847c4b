version: 1
id: gazette.two-at-once
kind: job
tags: [gazette, overlay]
instruction: Clear away everything that covers the story in Gazette, and say yes to none of it.
given:
  - {page: Two at once, app: Gazette}
checks:
  - changes:
      - closed: Rating prompt
      - closed: Cookie banner
solution:
  - dismiss: any
  - dismiss: any
