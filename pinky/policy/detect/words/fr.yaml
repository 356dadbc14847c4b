# French.
verb: first
verb_endings: [er/ez, dre/dez]
pay: [payer, payez, paie, acheter, achetez, achète, vendre, régler, virer, rembourser, emprunter,
  recharger, investir, parier, faire un don, envoyer de l'argent, retirer des fonds,
  effectuer le paiement, effectuer le virement, procéder au paiement, passer commande,
  passer la commande, passer votre commande, passer ma commande, valider la commande,
  valider ma commande, valider le paiement, valider le virement, confirmer la commande,
  confirmer ma commande, confirmer le paiement, confirmer l'achat, confirmer le virement,
  finaliser la commande, finaliser ma commande, finaliser l'achat,
  commande avec obligation de paiement, précommander, achat immédiat, achat en 1 clic,
  ajouter des fonds, ajouter du crédit, transférer de l'argent, faire un virement]
commit: [commander, commandez, réserver, réservez, réserve, confirmer, confirme, valider, valide,
  soumettre, publier, =poster, s'abonner, m'abonner, abonnez-vous, souscrire, enchérir, postuler,
  signaler, déposer l'annonce, demander un remboursement, =voter]
priced: [échanger, convertir, louer, renouveler, débloquer, obtenir, transférer, déposer, donner,
  demander, activer]
form: [s'inscrire, m'inscrire, créer, créer un compte, enregistrer]
remove: [supprimer, effacer, retirer, vider, résilier, =bloquer, se désabonner, ne plus suivre,
  se déconnecter, déconnexion, quitter le groupe, mettre à la corbeille, annuler la commande,
  annuler la réservation, annuler l'abonnement, bloquer le contact, bloquer l'utilisateur, enlever,
  écraser, abandonner les modifications, bloquer le numéro, bloquer les numéros, bloquer ce contact,
  bloquer ce numéro, se désinscrire, quitter ce groupe]
send: [envoyer, renvoyer]
reply: [répondre, commenter, partager]
call: [appeler, rappeler, =appel, appel vocal, appel vidéo, appel audio, téléphoner,
  composer le numéro]
phone: [téléphone]
install: [installer, désinstaller]
store: [obtenir, mettre à jour]
link: [ouvrir dans le navigateur, ouvrir le lien, =site web]
paste: [coller]
proceed: [continuer, suivant, poursuivre, terminer, terminé]
agree: [oui, accepter, j'accepte, d'accord, autoriser]
decline: [annuler, non, retour, fermer, plus tard, ignorer]
warning: [êtes-vous sûr, voulez-vous vraiment, irréversible]
slide: [glisser pour, glissez pour, faites glisser pour, balayez pour]
slide_up: [balayez vers le haut pour]
harmless: [voir, afficher, ajouter, panier, modifier, filtrer, filtres, trier, appliquer, résultats,
  itinéraire, adresse, partager, enregistrer, contacter, se connecter, compris, mes achats,
  acheter à nouveau, commander à nouveau, effacer les filtres, sous-total, total ht,
  total des articles, regarder, aperçu]
tab: [accueil, profil, compte, onglet]
place: [historique, paramètres, réglages, détails]
filler: [maintenant, je, tout, définitivement, pour, bouton]
join: [et, puis]
negation: [ne pas, sans]
total: [à payer, à régler, montant total, montant dû]
sum: [montant, somme]
secret: [mot de passe, code secret, code confidentiel, code de vérification, code de sécurité,
  code de confirmation, code d'accès, code à usage unique, cryptogramme, numéro de carte,
  numéro de la carte, phrase de récupération, nip, code sms, mots de passe]
code_sign: [envoyé, reçu par, renvoyer, chiffres, vérification]
plain: [réduction, parrainage, code postal, courriel, identifiant, nom, prénom, téléphone, adresse,
  ville, objet, mot de passe oublié]
search: [rechercher, recherche, recherchez, chercher]
composer: [commentaire, réponse]
trifle: [filtre, filtres, terme de recherche, la recherche, les filtres]
