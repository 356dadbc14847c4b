# Hungarian: the words that matter most.
verb: either
pay: [fizetés, fizetek, kifizetem, vásárlás, megveszem, megvásárolom, átutalás, megrendelem,
  megrendelés elküldése, rendelés leadása]
commit: [megrendelés, foglalás, lefoglalom, megerősítés, jóváhagyás, előfizetés]
remove: [törlés, törlése, eltávolítás]
send: [küldés, küldése, elküld]
call: [hívás]
install: [telepítés]
proceed: [tovább, folytatás, kész]
agree: [igen, rendben]
decline: [mégse, vissza, bezárás]
harmless: [kosár, kosárba, megtekintés, hozzáadás, bejelentkezés, mentés]
total: [összesen, fizetendő, végösszeg]
secret: [jelszó, ellenőrző kód, biztonsági kód, kártyaszám]
search: [keresés]
composer: [üzenet]
