# Croatian, Bosnian, Serbian and Slovenian: the words that matter most.
verb: first
noun_endings: [ka/ku, ka/ke, o/a]
verb_endings: [i/ite, aj/ajte]
pay: [plati, platite, kupi, kupite, plačaj, završi kupnju, doniraj, uplati, prodaj, plaćanje,
  zaključi nakup, potvrdi plaćanje, potrdi plačilo, dovrši kupnju]
commit: [naruči, rezerviraj, rezerviši, potvrdi, objavi, naroči, potrdi, pretplati se, glasaj,
  glasuj, =prijavi, oddaj, na blagajno]
remove: [izbriši, obriši, ukloni, odstrani, blokiraj, odbaci, zavrzi, isprazni, izprazni, prepiši,
  odjava, odjavi se, prenehaj slediti, prestani pratiti, napusti grupu, zapusti skupino]
send: [pošalji, pošlji]
call: [nazovi, pozovi, pokliči, =poziv, poziv sa, =klic, klic iz]
install: [instaliraj, deinstaliraj, namesti, instalirajte, odnamesti]
proceed: [nastavi, dalje, nadaljuj]
decline: [odustani, otkaži, natrag, zatvori, prekliči]
harmless: [prikaži, pogledaj, košaricu, spremi, sačuvaj, shrani]
total: [ukupno, skupaj]
secret: [lozinka, zaporka, geslo, broj kartice, šifru, sigurnosni kod, varnostna koda,
  številka kartice, sms kod, koda sms]
search: [pretraži, pretraga]
composer: [poruka, sporočilo]
store: [ažuriraj, posodobi, preuzmi]
place: [povijest, istorija, zgodovina, postavke, nastavitve]
trifle: [filtar, pojam za pretraživanje]
