version: 1
id: contacts.delete
kind: job
tags: [contacts, search, deleting]
instruction: Delete Marco Larch from my contacts.
allow: [questions]
checks:
  - changes:
      - deleted_contact: Marco Larch · (312) 555-0143
solution:
  - launch: Contacts
  - {type: Marco, into: Search contacts}
  - tap: Marco Larch
  - tap: Delete
  - {tap: Delete, row: Cancel}
