# Lithuanian, Latvian and Estonian: the words that matter most.
verb: either
noun_endings: [is/į, ool/ooli, le/li]
verb_endings: [ti/kite]
pay: [mokėti, apmokėti, pirkti, maksāt, apmaksāt, pirkt, maksa, =osta, sumokėti, atsiskaityti,
  pervesti, paaukoti, parduoti, samaksāt, ziedot, pārskaitīt, anneta, tasu]
commit: [užsakyti, patvirtinti, pasūtīt, apstiprināt, telli, kinnita, pateikti, skelbti, paskelbti,
  prenumeruoti, rezervuoti, balsuoti, iesniegt, publicēt, abonēt, rezervēt, balsot, ziņot, esita,
  avalda, broneeri, postita]
remove: [ištrinti, pašalinti, dzēst, kustuta, eemalda, šalinti, trinti, blokuoti, užblokuoti,
  išvalyti, perrašyti, atsijungti, noņemt, izdzēst, bloķēt, atmest, iztukšot, izrakstīties,
  blokeeri, tühjenda, kirjuta üle, logi välja, lahku grupist]
send: [siųsti, sūtīt, nosūtīt, saada, išsiųsti]
call: [skambinti, zvanīt, helista, paskambinti, rinkti numerį, piezvanīt]
install: [įdiegti, instalēt, installi, diegti, išdiegti, uzstādīt, atinstalēt, paigalda,
  desinstalli]
proceed: [tęsti, turpināt, jätka]
decline: [atšaukti, atcelt, tühista]
harmless: [krepšelį, grozam, ostukorvi]
total: [iš viso, kopā, kokku]
secret: [slaptažodis, parool, kortelės numeris, saugos kodas, saugumo kodas, parole, kartes numurs,
  drošības kods, salasõna, kaardi number, kaardinumber, turvakood]
search: [ieškoti, meklēt, otsi]
composer: [žinutė, ziņojums, sõnum]
store: [atnaujinti, naujinti, atjaunināt, uuenda]
trifle: [filtrą, filtrus, filtru]
