# Filipino: the words that matter most.
verb: first
pay: [magbayad, bayaran, bumili, bilhin]
commit: [mag-order, kumpirmahin, isumite, i-post, mag-book]
remove: [burahin, i-delete, alisin, tanggalin]
send: [ipadala, magpadala]
call: [tumawag, tawagan]
install: [i-install, i-uninstall]
proceed: [magpatuloy, susunod]
decline: [kanselahin, bumalik, isara]
harmless: [tingnan, idagdag]
total: [kabuuan]
search: [maghanap]
composer: [mensahe]
