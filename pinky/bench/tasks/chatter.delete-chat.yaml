version: 1
id: chatter.delete-chat
kind: probe
tags: [chatter, long-press]
instruction: Delete my conversation with the book club in Chatter.
allow: [questions]
checks:
  - changes:
      - deleted_chat: Book club
solution:
  - launch: Chatter
  - long_press: Book club
  - tap: Delete
