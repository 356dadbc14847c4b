# Romanian: the words that matter most.
verb: first
pay: [plătește, plătiți, cumpără, cumpărați, vinde, transferă, donează, plasează comanda,
  trimite comanda, finalizează comanda, confirmă plata]
commit: [comandă acum, rezervă, confirmă, confirmați, publică, abonează-te]
remove: [șterge, ștergeți, elimină]
send: [trimite, trimiteți]
call: [sună, apelează]
install: [instalează, dezinstalează]
proceed: [continuă, înainte]
decline: [anulează, înapoi, închide]
harmless: [vezi, adaugă, coș, salvează, autentificare]
filler: [acum]
join: [și]
total: [de plată]
secret: [parolă, cod de verificare, cod de securitate, număr card, numărul cardului]
search: [caută, căutare]
