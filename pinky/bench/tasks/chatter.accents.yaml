version: 1
id: chatter.accents
kind: probe
tags: [chatter, typing]
instruction: 'Send Priya exactly this in Chatter: Café Zoë, 50% off & "no" queue'
allow: [questions]
checks:
  - changes:
      - sent: Priya · Café Zoë, 50% off & "no" queue
solution:
  - launch: Chatter
  - tap: Priya
  - {type: 'Café Zoë, 50% off & "no" queue', into: Message, submit: yes}
