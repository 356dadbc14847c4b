# Czech and Slovak: the words that matter most.
verb: first
noun_endings: [o/a, ód/ódu]
verb_endings: [tit/ťte, dit/ďte, nit/ňte, ovat/ujte, ovať/ujte, tiť/ťte, diť/ďte]
pay: [zaplatit, koupit, prodat, uhradit, dobít, odeslat objednávku, dokončit objednávku,
  potvrdit objednávku, zaplatiť, kúpiť, predať, odoslať objednávku, platit, darovat, přispět,
  převést, poslat peníze, potvrdit platbu, dobiť, uhradiť, prispieť, darovať, potvrdiť platbu,
  dokončiť objednávku, platiť]
commit: [objednat, objednávám, rezervovat, potvrdit, zveřejnit, předplatit, objednať, rezervovať,
  potvrdiť, pokladna, pokladňa, k pokladně, nahlásit, nahlásiť, hlasovat, hlasovať, odebírat,
  odoberať, přihlásit k odběru, prihlásiť sa na odber, publikovat, uverejniť, zverejniť]
remove: [smazat, odstranit, vymazat, odstrániť, vymazať, odebrat, odobrať, zmazať, blokovat,
  blokovať, zablokovat, zablokovať, vyprázdnit, vyprázdniť, vysypat, vysypať, zahodit, zahodiť,
  přepsat, prepísať, odhlásit, odhlásiť, přestat sledovat, prestať sledovať, přestat odebírat,
  zrušiť odber, zrušit odběr, opustit skupinu, opustiť skupinu, zrušit objednávku,
  zrušiť objednávku]
send: [odeslat, poslat, odoslať, poslať, zaslat, zaslať]
call: [zavolat, volat, zavolať, volať, vytočit, vytočiť, volání ze]
install: [instalovat, nainstalovat, odinstalovat, inštalovať, nainštalovať, odinštalovať]
proceed: [pokračovat, další, hotovo, pokračovať]
agree: [ano, áno]
decline: [zrušit, zpět, zavřít, zrušiť, späť]
harmless: [zobrazit, přidat, košík, košíku, košíka, přihlásit, uložit]
total: [celkem, k úhradě, celková cena, spolu]
secret: [heslo, ověřovací kód, bezpečnostní kód, číslo karty, overovací kód, bezpečnostný kód,
  sms kód, kód sms]
search: [hledat, vyhledat, hľadať]
composer: [zpráva, zprávu, správa]
store: [aktualizovat, aktualizovať, stáhnout, stiahnuť]
place: [historie, história, nastavení, nastavenia]
trifle: [hledaný termín, hľadaný výraz, filtry]
