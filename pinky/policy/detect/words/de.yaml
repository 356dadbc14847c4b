# German. An infinitive comes last and an imperative first.
verb: either
verb_endings: [öschen/ösche, ernen/erne, enden/ende, ieren/iere, ahlen/ahle, ätigen/ätige]
pay: [zahlen, bezahlen, kaufen, verkaufen, überweisen, abheben, auszahlen, einzahlen, aufladen,
  spenden, investieren, zurückzahlen, vorbestellen, zahlungspflichtig, kostenpflichtig,
  sofort-kaufen, geld senden, bestellung abschicken, bestellung absenden, bestellung aufgeben,
  bestellung abschließen, bestellung bestätigen, kauf abschließen, kauf bestätigen,
  zahlung bestätigen, zahlung abschließen, zahlung freigeben, zahlung senden, überweisung ausführen,
  gebot abgeben, guthaben hinzufügen, geld hinzufügen, geld schicken]
commit: [bestellen, buchen, reservieren, bestätigen, einreichen, veröffentlichen, posten,
  abonnieren, zur kasse, beantragen, freigeben, beauftragen, bieten, buchung abschließen,
  abo starten, =melden, aufgeben, bewerben, inserieren, erstattung anfordern, abstimmen, auschecken]
priced: [einlösen, tauschen, umtauschen, mieten, leihen, ausleihen, verlängern, freischalten,
  upgraden, holen, sichern, aktivieren, anfordern]
form: [registrieren, erstellen, konto erstellen, speichern, hochladen]
remove: [löschen, entfernen, verwerfen, leeren, kündigen, stornieren, blockieren, entfolgen,
  abbestellen, abmelden, nicht mehr folgen, gruppe verlassen, in den papierkorb, überschreiben,
  entleeren, deabonnieren, nummer sperren, kontakt sperren, ausloggen, austreten]
send: [senden, absenden, abschicken, verschicken, versenden]
reply: [antworten, kommentieren, teilen]
call: [anrufen, zurückrufen, =anruf, sprachanruf, videoanruf, nummer wählen]
phone: [telefon]
install: [installieren, deinstallieren]
store: [laden, aktualisieren]
link: [im browser öffnen, link öffnen, =webseite]
paste: [einfügen, einsetzen]
proceed: [weiter, fortfahren, fertig, abschließen]
agree: [ja, akzeptieren, zustimmen, einverstanden, zulassen]
decline: [abbrechen, nein, zurück, schließen, später, überspringen]
warning: [bist du sicher, sind sie sicher, wirklich, rückgängig gemacht, gelöscht]
slide: [wischen zum, schieben zum, streichen zum, wischen um zu, wischen, schieben]
slide_up: [nach oben wischen]
harmless: [anzeigen, ansehen, hinzufügen, warenkorb, einkaufswagen, merken, bearbeiten, ändern,
  filtern, sortieren, anwenden, ergebnisse, teilen, speichern, anmelden, verstanden, einkaufen,
  mehr, nachricht, erneut kaufen, erneut bestellen, filter löschen, abspielen, vorschau,
  exportieren]
tab: [startseite, konto]
place: [verlauf, einstellungen]
filler: [jetzt, sofort, alle, endgültig, verbindlich, sicher, für, zum, schaltfläche]
join: [und]
negation: [nicht, wie]
total: [gesamt, summe, gesamtsumme, gesamtbetrag, gesamtpreis, endbetrag, insgesamt, zu zahlen,
  zu zahlender betrag, rechnungsbetrag]
sum: [betrag]
secret: [passwort, kennwort, tan, bestätigungscode, sicherheitscode, verifizierungscode, einmalcode,
  einmalpasswort, zugangscode, kartennummer, kreditkartennummer, prüfnummer, prüfziffer,
  kartenprüfnummer, geheimzahl, sms-code, passworts, passwortes]
code_sign: [gesendet, geschickt, erneut senden, stelligen, stelliger]
plain: [gutschein, gutscheincode, rabattcode, aktionscode, postleitzahl, plz, benutzername, vorname,
  nachname, telefonnummer, straße, ort, notiz, betreff, verwendungszweck, passwort vergessen]
search: [suchen, suche, durchsuchen, suchbegriff]
composer: [nachricht, kommentar, antwort]
trifle: [suchbegriff, suche, auswahl]
