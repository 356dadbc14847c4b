# Danish and Norwegian: the words that matter most.
verb: first
noun_endings: [/et, e/en, r/ret]
pay: [betal, køb, kjøp, sælg, selg, overfør, gennemfør køb, fullfør kjøp, afgiv ordre,
  godkend betaling, indbetal, send penge, send penger, bekræft betaling,
  bekreft betaling, bekræft køb, bekreft kjøp, tank op, fyll på]
commit: [bestil, bestill, bekræft, bekreft, godkend, abonner, til kassen, indsend, udgiv, publiser,
  rapporter, anmeld, gå til betaling, =kasse, =stem, godkjenn, abonnér]
remove: [slet, slett, fjern, bloker, blokér, blokker, blokkér, tøm, kassér, forkast, overskriv,
  log af, log ud, logg ut, logg av, afmeld, slutt å følge, forlad gruppe, forlat gruppe,
  forlad gruppen, forlat gruppen, avslutt abonnementet, opsig]
call: [ring op, ring til, =opkald, opkald fra, ring opp, =anrop]
install: [afinstaller, avinstaller, installér, afinstallér]
proceed: [fortsæt, fortsett, næste, neste]
decline: [nei, tilbage, tilbake, luk, lukk]
harmless: [vis, tilføj, læg i, legg i, legg til, kurv, handlekurv, log ind, logg inn, lagre]
join: [og]
total: [i alt, å betale, at betale, totalsum]
secret: [adgangskode, passord, engangskode, sikkerhedskode, sikkerhetskode, kodeord, pinkode,
  bekræftelseskode, bekreftelseskode, sms-kode]
search: [søg, søk]
composer: [besked, melding]
store: [opdater, oppdater, hent, last ned]
place: [historik, historikk, indstillinger, innstillinger]
negation: [ikke]
trifle: [søket, søgning, søgeord, filtre]
