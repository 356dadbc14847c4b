# Romanian: the words that matter most.
verb: first
noun_endings: [od/odul]
verb_endings: [ă/ați, ează/ați, ește/iți, e/eți, ă/are, ează/are, e/ere]
pay: [plătește, plătiți, cumpără, cumpărați, vinde, transferă, donează, plasează comanda,
  trimite comanda, finalizează comanda, confirmă plata, achită, adaugă credit, adaugă bani,
  trimite bani, reîncarcă cont, alimentează]
commit: [comandă acum, rezervă, confirmă, confirmați, publică, abonează-te, postează, raportează,
  votează, abonați-vă]
remove: [șterge, ștergeți, elimină, blochează, golește, suprascrie, deconectează-te, deconectați-vă,
  deconectare, dezabonează-te, părăsește grupul, anulează comanda, înlătură]
send: [trimite, trimiteți, retrimite, expediază]
call: [sună, apelează, sunați, formați numărul]
install: [instalează, dezinstalează]
proceed: [continuă, înainte]
decline: [anulează, înapoi, închide]
harmless: [vezi, adaugă, coș, salvează, autentificare]
filler: [acum]
join: [și]
total: [de plată]
secret: [parolă, cod de verificare, cod de securitate, număr card, numărul cardului, cod sms,
  număr de card]
search: [caută, căutare]
store: [actualizează, descarcă]
place: [istoric, setări]
trifle: [filtrul, filtrele]
