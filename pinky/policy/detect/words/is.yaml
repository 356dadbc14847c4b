# Icelandic: the words that matter most.
verb: first
pay: [borga, greiða, kaupa, millifæra, styrkja]
commit: [staðfesta, panta, bóka, tilkynna, gerast áskrifandi, greiða atkvæði, =birta]
remove: [eyða, fjarlægja, útiloka, henda, skrá út, segja upp]
send: [senda]
call: [hringja]
install: [setja upp]
store: [uppfæra]
decline: [hætta við, til baka]
total: [samtals]
secret: [lykilorð, kortanúmer, öryggisnúmer]
search: [leita]
composer: [skilaboð]
