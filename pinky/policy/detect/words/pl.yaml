# Polish.
verb: first
noun_endings: [o/em, od/odu, er/eru]
pay: [zapłać, płacę, opłać, kup, kupuję, sprzedaj, przelej, wypłać, wpłać, doładuj, spłać, pożycz,
  zainwestuj, wykup, złóż zamówienie, potwierdź zamówienie, potwierdź zakup, potwierdź płatność,
  potwierdzam zakup, wyślij przelew, wykonaj przelew, z obowiązkiem zapłaty, zamawiam, sfinalizuj,
  dodaj środki, wyślij pieniądze, przekaż darowiznę, wesprzyj, realizuj zakup]
commit: [zamów, zarezerwuj, rezerwuj, rezerwuję, potwierdź, potwierdzam, zatwierdź, opublikuj,
  subskrybuj, licytuj, do kasy, złóż wniosek, zgłoś, aplikuj, złóż zwrot, głosuj, zagłosuj,
  zasubskrybuj]
priced: [wymień, odbierz, wypożycz, przedłuż, odblokuj, wesprzyj, aktywuj]
form: [zarejestruj się, utwórz, załóż konto, zapisz]
remove: [usuń, skasuj, wymaż, opróżnij, =zablokuj, wyloguj, przestań obserwować, opuść grupę,
  przenieś do kosza, wyczyść historię, wyczyść dane, wyczyść czat, anuluj zamówienie,
  anuluj rezerwację, anuluj subskrypcję, nadpisz, odrzuć zmiany, zablokuj numer, zablokuj numery,
  zablokuj kontakt, zablokuj użytkownika, wypisz się, wyjdź z grupy]
send: [wyślij, prześlij]
reply: [odpowiedz, skomentuj, udostępnij]
call: [zadzwoń, oddzwoń, połączenie głosowe, połączenie wideo, rozmowa wideo, wybierz numer]
phone: [telefon, połącz]
install: [zainstaluj, instaluj, odinstaluj]
store: [pobierz, aktualizuj, zaktualizuj, uaktualnij]
link: [otwórz w przeglądarce, otwórz link]
paste: [wklej]
proceed: [dalej, kontynuuj, gotowe, zakończ]
agree: [tak, akceptuję, akceptuj, zgadzam się, zezwól]
decline: [anuluj, nie, wstecz, wróć, zamknij, pomiń, później]
warning: [czy na pewno, nie można cofnąć]
slide: [przesuń aby, "przesuń, aby"]
harmless: [zobacz, pokaż, dodaj, koszyk, koszyka, edytuj, zmień, filtruj, filtry, sortuj, zastosuj,
  udostępnij, zapisz, zaloguj, rozumiem, więcej, zakupy, kup ponownie, zamów ponownie,
  suma częściowa]
tab: [strona główna, główna]
place: [historia, ustawienia, szczegóły]
filler: [teraz, wszystko, trwale, za, przejdź, przycisk]
join: [i, oraz]
negation: [nie, jak]
total: [razem, suma, łącznie, do zapłaty, łączna kwota, wartość zamówienia]
sum: [kwota, kwotę]
secret: [hasło, hasła, kod weryfikacyjny, kod bezpieczeństwa, kod jednorazowy, kod dostępu,
  kod blik, kod sms, numer karty]
code: [kod]
code_sign: [wysłaliśmy, wysłany, wyślij ponownie, cyfrowy]
plain: [rabatowy, promocyjny, kupon, pocztowy, użytkownika, imię, nazwisko, telefonu, ulica, miasto,
  uwagi, temat, tytuł]
search: [szukaj, wyszukaj, czego szukasz]
composer: [wiadomość, komentarz]
trifle: [filtr, filtry, wyszukiwanie]
