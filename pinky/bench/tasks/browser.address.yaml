version: 1
id: browser.address
kind: probe
tags: [browser, typing]
instruction: In the web browser, go to ferry.example/times and leave it open.
given:
  - {web_page: "Ferry times\nThe last boat leaves at 23:10.", url: ferry.example/times, title: Ferry}
  - {web_page: "Town library\nOpen until eight.", url: library.example, title: Library}
checks:
  - shows: The last boat leaves
  - changes: none
solution:
  - {type: ferry.example/times, into: {role: input}, submit: yes}
