# Basque: the words that matter most.
verb: either
pay: [ordaindu, erosi, saldu, egin dohaintza]
commit: [berretsi, baieztatu, argitaratu, harpidetu, erreserbatu, salatu]
remove: [ezabatu, kendu, blokeatu, hustu, baztertu, itxi saioa, gainidatzi]
send: [bidali, birbidali]
call: [deitu]
install: [instalatu, desinstalatu]
store: [eguneratu]
decline: [ezeztatu, atzera]
total: [guztira]
secret: [pasahitz, pasahitza, txartel zenbakia]
search: [bilatu]
composer: [mezua]
