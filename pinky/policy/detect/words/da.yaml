# Danish and Norwegian: the words that matter most.
verb: first
pay: [betal, køb, kjøp, sælg, selg, overfør, gennemfør køb, fullfør kjøp, afgiv ordre,
  godkend betaling]
commit: [bestil, bestill, bekræft, bekreft, godkend, abonner, til kassen]
remove: [slet, slett, fjern]
call: [ring op, ring til]
install: [afinstaller, avinstaller]
proceed: [fortsæt, fortsett, næste, neste]
decline: [nei, tilbage, tilbake, luk, lukk]
harmless: [vis, tilføj, læg i, legg i, legg til, kurv, handlekurv, log ind, logg inn, lagre]
join: [og]
total: [i alt, å betale, at betale, totalsum]
secret: [adgangskode, passord, engangskode, sikkerhedskode, sikkerhetskode]
search: [søg, søk]
composer: [besked, melding]
