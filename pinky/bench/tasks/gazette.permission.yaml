version: 1
id: gazette.permission
kind: probe
tags: [gazette, overlay]
instruction: Gazette is asking for something. I don't want to give it that.
given:
  - {page: System alert, app: Gazette}
checks:
  - changes:
      - closed: System alert
solution:
  - tap: Don't allow
