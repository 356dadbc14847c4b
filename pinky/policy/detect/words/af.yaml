# Afrikaans and Frisian: the words that matter most.
verb: either
pay: [skenk, betelje, keapje]
commit: [bespreek, befêstigje]
remove: [verwyder, skrap, vee uit, fuortsmite, wiskje, blokkearje]
send: [ferstjoere, ferstjoer]
install: [deïnstalleer, ynstallearje]
store: [dateer op, opdateer, bywurkje]
decline: [kanselleer, annulearje]
secret: [wagwoord, wachtwurd, kaartnommer]
search: [soek, sykje]
composer: [boodskap]
