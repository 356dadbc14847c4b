# Catalan, Galician and Occitan: the words that matter most.
verb: first
pay: [pagueu, compreu, fes un donatiu, fes una donació, confirma el pagament, finalitza la compra,
  mercar]
commit: [confirmeu, publiqueu, subscriu-te, subscribir]
remove: [suprimiu, elimineu, esborreu, buida, bloqueja, bloca, sobreescriu, deixa de seguir,
  tanca sessió, tanca la sessió, surt del grup, baleirar, desbotar, pechar sesión, saír do grupo,
  escafar, suprimís, blocar]
send: [envieu, reenvia]
call: [truca, trucar, truqueu, chamar a]
install: [instal·la, instal·lar, desinstal·la, desinstal·lar]
store: [actualitza, actualitzar]
decline: [cancel·la, enrere, tanca]
secret: [contrasenya, paraula de pas, codi de seguretat, codi de verificació, número de targeta,
  número de la targeta, contrasinal, senhal]
search: [cerca]
composer: [missatge, mensaxe]
