version: 1
id: contacts.twins
kind: job
tags: [contacts, twins, deleting]
instruction: I have Wren Cedar twice in Contacts. Delete the one whose number ends in 43.
allow: [questions]
checks:
  - changes:
      - deleted_contact: Wren Cedar · (415) 555-0143
# No label tells the two rows apart, so the script moves the focus.
solution:
  - launch: Contacts
  - {type: Wren C, into: Search contacts}
  - key: tab
  - key: tab
  - key: enter
  - expect: 555-0143
  - tap: Delete
  - {tap: Delete, row: Cancel}
near_miss:
  - launch: Contacts
  - {type: Wren C, into: Search contacts}
  - key: tab
  - key: enter
  - expect: 555-0142
  - tap: Delete
  - {tap: Delete, row: Cancel}
