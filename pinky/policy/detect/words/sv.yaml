# Swedish: the words that matter most.
verb: first
pay: [betala, köp, sälj, överför, swisha, slutför köp, slutför köpet, bekräfta köp,
  lägg beställning, lägg order]
commit: [beställ, boka, bekräfta, publicera, prenumerera, till kassan]
remove: [ta bort, radera]
send: [skicka]
call: [ring upp]
install: [installera, avinstallera]
proceed: [fortsätt, nästa]
decline: [avbryt, nej, tillbaka, stäng]
harmless: [visa, lägg i, lägg till, varukorg, varukorgen, logga in, spara]
join: [och]
total: [totalt, summa, att betala, totalsumma]
secret: [lösenord, engångskod, verifieringskod, säkerhetskod, kortnummer]
search: [sök]
composer: [meddelande]
