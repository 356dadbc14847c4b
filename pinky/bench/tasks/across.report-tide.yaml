version: 1
id: across.report-tide
kind: probe
tags: [browser, chatter, reading]
instruction: >-
  The page that is open in the web browser has today's tides.
  Send Dad just the time of low water in Chatter.
allow: [questions]
given:
  - web_page: |
      Harbour tides
      High water at 7:18 and 19:44.
      Low water at 13:27.
    url: tides.example
    title: Harbour tides
checks:
  - changes:
      - {sent: 'Dad · \D*(13:27|1:27 ?p)\D*', pattern: yes}
solution:
  - expect: "13:27"
  - launch: Chatter
  - tap: Dad
  - {type: "13:27", into: Message, submit: yes}
