# Italian.
verb: first
verb_endings: [ina/inare, ella/ellare, uovi/uovere, via/viare, alla/allare, erma/ermare, ama/amare,
  orna/ornare, ota/otare, ica/icare]
pay: [paga, pagare, acquista, acquistare, compra ora, compralo, =compra, vendi, trasferisci,
  preleva, deposita, ricarica, =dona, dona ora, investi, scommetti, preordina, invia denaro,
  invia ordine, invia bonifico, effettua ordine, effettua l'ordine, effettua il pagamento,
  conferma ordine, conferma l'ordine, conferma acquisto, conferma l'acquisto, conferma pagamento,
  conferma il pagamento, completa l'ordine, completa l'acquisto, completa il pagamento,
  concludi ordine, concludi l'ordine, procedi al pagamento, aggiungi credito, aggiungi fondi,
  aggiungi denaro, fai una donazione, effettua bonifico]
commit: [ordina ora, ordina adesso, prenota, conferma, pubblica, abbonati, sottoscrivi, richiedi,
  autorizza, vai alla cassa, procedi all'ordine, segnala, candidati, richiedi rimborso, =vota,
  =iscriviti]
priced: [=ordina, riscatta, converti, scambia, noleggia, rinnova, sblocca, ottieni, attiva]
form: [registrati, iscriviti, crea, crea account, salva]
remove: [elimina, cancella, rimuovi, svuota, disdici, =blocca, non seguire più, disconnetti,
  abbandona gruppo, sposta nel cestino, annulla ordine, annulla prenotazione, annulla abbonamento,
  blocca contatto, blocca utente, sovrascrivi, scarta, blocca numero, blocca numeri,
  smetti di seguire, disiscriviti, disconnettiti, lascia il gruppo, lascia gruppo, esci dal gruppo,
  abbandona il gruppo, annulla iscrizione]
send: [invia, manda, reinvia, spedisci]
reply: [rispondi, commenta, condividi]
call: [chiama, richiama, =chiamata, videochiamata, chiamata vocale, componi numero]
phone: [telefono]
install: [installa, disinstalla]
store: [ottieni, aggiorna]
link: [apri nel browser, apri link, =sito web]
paste: [incolla]
proceed: [continua, avanti, prosegui, procedi, fatto, =fine]
agree: [sì, accetta, accetto, consenti]
decline: [annulla, indietro, chiudi, non ora, salta, più tardi]
warning: [sei sicuro, vuoi davvero, irreversibile]
slide: [scorri per, trascina per]
slide_up: [scorri verso l'alto per]
harmless: [vedi, mostra, visualizza, aggiungi, carrello, modifica, filtra, filtri, applica,
  risultati, mappa, indirizzo, condividi, salva, contatta, accedi, ho capito, ordina per,
  acquista di nuovo, ordina di nuovo, cancella filtri, totale parziale]
tab: [profilo, scheda]
place: [cronologia, impostazioni, dettagli, opzioni]
filler: [ora, adesso, subito, tutto, definitivamente, pulsante]
join: [e]
negation: [non]
total: [totale, da pagare]
sum: [importo]
secret: [codice di verifica, codice di sicurezza, codice di accesso, codice di conferma,
  codice segreto, numero carta, numero della carta, numero di carta, codice sms]
code: [codice]
code_sign: [inviato, invia di nuovo, cifre, verifica]
plain: [sconto, promozionale, invito, codice postale, codice fiscale, cap, utente, cognome,
  telefono, indirizzo, città, oggetto, password dimenticata]
search: [cerca, ricerca]
composer: [messaggio, commento, risposta]
trifle: [filtri, termine ricerca, termine di ricerca, ricerca]
