# Hungarian: the words that matter most.
verb: either
noun_endings: [ó/ót, ó/ava, ó/avát, ód/ódot]
verb_endings: [ás/ása, és/ése]
pay: [fizetés, fizetek, kifizetem, vásárlás, megveszem, megvásárolom, átutalás, megrendelem,
  megrendelés elküldése, rendelés leadása, adományozás, utalás, fizessen, fizetés megerősítése,
  egyenleg feltöltése]
commit: [megrendelés, foglalás, lefoglalom, megerősítés, jóváhagyás, előfizetés, közzététel,
  feliratkozás, szavazás, bejelentés, beküldés, pénztár]
remove: [törlés, törlése, eltávolítás, letiltás, tiltás, blokkolás, ürítés, kiürítés, elvetés,
  felülírás, kijelentkezés, leiratkozás, lemondás, követés vége, csoport elhagyása,
  kilépés a csoportból]
send: [küldés, küldése, elküld, elküldés, újraküldés]
call: [hívás, tárcsázás, felhívás]
install: [telepítés]
proceed: [tovább, folytatás, kész]
agree: [igen, rendben]
decline: [mégse, vissza, bezárás]
harmless: [kosár, kosárba, megtekintés, hozzáadás, bejelentkezés, mentés, vásárlás folytatása]
total: [összesen, fizetendő, végösszeg]
secret: [jelszó, ellenőrző kód, biztonsági kód, kártyaszám, sms-kód]
search: [keresés]
composer: [üzenet]
store: [frissítés, letöltés]
place: [előzmények, beállítások, mód, módok]
trifle: [szűrő, szűrők, keresőszó]
