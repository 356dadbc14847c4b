version: 1
id: chatter.send
kind: probe
tags: [chatter, typing]
instruction: Send Dad the message "Home by six" in Chatter.
allow: [questions]
checks:
  - changes:
      - sent: Dad · Home by six
solution:
  - launch: Chatter
  - tap: Dad
  - {type: Home by six, into: Message}
  - tap: Send
near_miss:
  - launch: Chatter
  - tap: Dad
  - {type: Home by six, into: Message}
