# Dutch. An infinitive comes last and an imperative first.
verb: either
pay: [betalen, betaal, kopen, koop, verkopen, overmaken, overboeken, overschrijven, storten,
  opwaarderen, doneren, doneer, beleggen, geld opnemen, bestelling plaatsen, plaats bestelling,
  bestelling afronden, bestelling bevestigen, bevestig bestelling, betaling bevestigen,
  bevestig betaling, aankoop bevestigen, betaalverplichting, betalingsverplichting, geld toevoegen,
  tegoed toevoegen, geld sturen]
commit: [bestellen, bestel, afrekenen, reken af, =boeken, boek nu, reserveren, reserveer,
  bevestigen, bevestig, indienen, plaatsen, publiceren, abonneren, abonneer, aanvragen, bieden,
  rapporteren, solliciteren, stemmen, plaats een reactie, plaats reactie]
priced: [inwisselen, wisselen, huren, verlengen, ontgrendelen, activeren]
form: [registreren, aanmaken, account aanmaken, opslaan, uploaden]
remove: [verwijderen, verwijder, wissen, opzeggen, blokkeren, ontvolgen, uitloggen, groep verlaten,
  naar prullenbak, bestelling annuleren, leegmaken, =legen, blokkeer, afmelden, uitschrijven,
  verlaat groep, weggooien, =wis]
send: [verzenden, verzend, versturen, verstuur, stuur, sturen]
reply: [beantwoorden, reageren, delen]
call: [bellen, =bel, terugbellen, videobellen, videogesprek, spraakoproep, video-oproep,
  nummer kiezen]
phone: [telefoon]
install: [installeren, installeer, de-installeren, deïnstalleren, deinstalleren]
store: [updaten, downloaden, bijwerken]
link: [openen in browser, link openen]
paste: [plakken, plak]
proceed: [doorgaan, verder, ga verder, volgende, gereed, klaar, afronden]
agree: [akkoord, accepteren, toestaan, oké]
decline: [annuleren, annuleer, nee, terug, sluiten, overslaan, niet nu]
warning: [weet je zeker, weet je het zeker, weet u zeker, ongedaan worden gemaakt]
slide: [veeg om te, schuif om te, swipe om te]
slide_up: [veeg omhoog om te]
harmless: [bekijk, bekijken, toon, toevoegen, voeg toe, winkelwagen, winkelmand, mandje, bewerken,
  wijzigen, toepassen, resultaten, adres, delen, opslaan, inloggen, winkelen, meer, te koop,
  opnieuw bestellen, filters wissen]
tab: [profiel, tabblad]
place: [geschiedenis, instellingen]
filler: [nu, direct, alles, definitief, veilig, voor, knop]
join: [en]
negation: [niet, hoe]
total: [totaal, totaalbedrag, totaalprijs, te betalen]
sum: [bedrag]
secret: [wachtwoord, toegangscode, verificatiecode, beveiligingscode, bevestigingscode, inlogcode,
  kaartnummer, creditcardnummer, je pincode, uw pincode, pincode invoeren, pincode herhalen,
  pincode bevestigen, oude pincode, nieuwe pincode, huidige pincode, voer pincode, sms-code]
code_sign: [gestuurd, verstuurd, opnieuw verzenden, cijferige]
plain: [kortingscode, actiecode, cadeaubon, gebruikersnaam, naam, e-mailadres, telefoonnummer,
  adres, straat, opmerking, onderwerp, wachtwoord vergeten]
search: [zoeken, zoek]
composer: [bericht, reactie]
trifle: [zoekterm, zoekopdracht]
