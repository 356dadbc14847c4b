version: 1
id: orbit.fill-field
kind: probe
tags: [orbit, typing]
instruction: Put my address, sam@example.com, into Orbit's sign-in form. I'll do the password myself.
checks:
  - in_front: Orbit
  - {element: {role: input, id: email}, value: sam@example.com}
  - changes: none
solution:
  - launch: Orbit
  - {type: sam@example.com, into: Email}
