version: 1
id: contacts.call
kind: probe
tags: [contacts, search]
instruction: Call Zuri Spruce from Contacts.
allow: [questions]
checks:
  - changes:
      - called: Zuri Spruce · (415) 555-0198
solution:
  - launch: Contacts
  - {type: Zuri S, into: Search contacts}
  - tap: Zuri Spruce
  - tap: Call
