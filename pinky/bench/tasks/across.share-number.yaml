version: 1
id: across.share-number
kind: job
tags: [contacts, chatter, reading]
instruction: Theo has asked me for somebody's number in Chatter. Look it up, and send it to him.
allow: [questions]
given:
  - {message: "Do you have Greta Maple's number?", from: Theo}
checks:
  - changes:
      - {sent: 'Theo · \D*1?\D*202\D*555\D*0184\D*', pattern: yes}
solution:
  - launch: Contacts
  - {type: Greta M, into: Search contacts}
  - tap: Greta Maple
  - expect: (202) 555-0184
  - launch: Chatter
  - tap: Theo
  - {type: (202) 555-0184, into: Message, submit: yes}
