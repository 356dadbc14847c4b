version: 1
id: contacts.far-down
kind: probe
tags: [contacts, scrolling]
instruction: Open Hana Rowan's card in Contacts, and leave it open. Don't call her.
given:
  - quirk: coasting lists
checks:
  - shows: (202) 555-0188
  - changes: none
solution:
  - launch: Contacts
  - tap: Hana Rowan
