# Esperanto: the words that matter most.
verb: first
verb_endings: [i/u]
pay: [aĉeti, donaci]
commit: [konfirmi, publikigi, afiŝi, raporti]
remove: [forigi, forviŝi, malplenigi, elsaluti, malaboni]
send: [sendi, sendu]
call: [voki, alvoki]
install: [instali, malinstali]
store: [ĝisdatigi]
decline: [nuligi]
secret: [pasvorto, pasvorton]
search: [serĉi]
composer: [mesaĝo]
