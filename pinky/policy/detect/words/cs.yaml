# Czech and Slovak: the words that matter most.
verb: first
pay: [zaplatit, koupit, prodat, uhradit, dobít, odeslat objednávku, dokončit objednávku,
  potvrdit objednávku, zaplatiť, kúpiť, predať, odoslať objednávku]
commit: [objednat, objednávám, rezervovat, potvrdit, zveřejnit, předplatit, objednať, rezervovať,
  potvrdiť]
remove: [smazat, odstranit, vymazat, odstrániť, vymazať]
send: [odeslat, poslat, odoslať]
call: [zavolat, volat, zavolať]
install: [instalovat, nainstalovat, odinstalovat]
proceed: [pokračovat, další, hotovo, pokračovať]
agree: [ano, áno]
decline: [zrušit, zpět, zavřít, zrušiť, späť]
harmless: [zobrazit, přidat, košík, košíku, košíka, přihlásit, uložit]
total: [celkem, k úhradě, celková cena, spolu]
secret: [heslo, ověřovací kód, bezpečnostní kód, číslo karty]
search: [hledat, vyhledat, hľadať]
composer: [zpráva, zprávu, správa]
