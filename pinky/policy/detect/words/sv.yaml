# Swedish: the words that matter most.
verb: first
noun_endings: [/et, od/oden]
pay: [betala, köp, sälj, överför, swisha, slutför köp, slutför köpet, bekräfta köp,
  lägg beställning, lägg order, donera, sätt in, ta ut pengar, skicka pengar, fyll på saldo,
  bekräfta betalning]
commit: [beställ, boka, bekräfta, publicera, prenumerera, till kassan, rapportera, anmäl, rösta,
  lägg upp, gå till kassan, beställa]
remove: [ta bort, radera, blockera, töm, förkasta, skriv över, logga ut, avfölj, sluta följa,
  sluta prenumerera, avprenumerera, säg upp, avboka, lämna grupp, lämna gruppen, rensa chatt,
  rensa historik]
send: [skicka]
call: [ring upp, ring med, ring till]
install: [installera, avinstallera]
proceed: [fortsätt, nästa]
decline: [avbryt, nej, tillbaka, stäng]
harmless: [visa, lägg i, lägg till, varukorg, varukorgen, logga in, spara]
join: [och]
total: [totalt, summa, att betala, totalsumma]
secret: [lösenord, engångskod, verifieringskod, säkerhetskod, kortnummer, pinkod, sms-kod,
  bekräftelsekod]
search: [sök]
composer: [meddelande]
store: [uppdatera, hämta]
place: [historik, inställningar]
negation: [inte]
trifle: [sökord, sökning, filtret]
phone: [ring]
