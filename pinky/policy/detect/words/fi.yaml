# Finnish: the words that matter most.
verb: first
noun_endings: [a/asi, a/an, i/isi, i/in]
pay: [maksa, osta, myy, lahjoita, vahvista tilaus, vahvista maksu, lähetä tilaus, siirrä rahaa,
  lähetä rahaa, lataa saldoa, vahvista osto]
commit: [tilaa, varaa, vahvista, julkaise, kassalle, äänestä, ilmianna, =kassa, siirry kassalle]
remove: [poista, estä, tyhjennä, hylkää muutokset, korvaa, kirjaudu ulos, lopeta seuraaminen,
  lopeta tilaus, peruuta tilaus, poistu ryhmästä]
send: [lähetä]
call: [soita]
install: [asenna, poista asennus]
proceed: [jatka, seuraava, valmis]
agree: [kyllä, hyväksy]
decline: [peruuta, takaisin, sulje]
harmless: [näytä, katso, lisää, ostoskori, ostoskoriin, kirjaudu, tallenna]
filler: [nyt]
total: [yhteensä, maksettava]
secret: [salasana, vahvistuskoodi, turvakoodi, kortin numero, korttinumero, tunnusluku,
  tekstiviestikoodi]
search: [hae, haku, etsi]
composer: [viesti]
store: [päivitä, lataa]
negation: [älä]
trifle: [suodatin, suodattimet, hakusana]
