# Tamil: the words that matter most.
verb: last
pay: [செலுத்து, செலுத்துக, செலுத்தவும், வாங்கு, வாங்குக, வாங்கவும்]
commit: [உறுதிப்படுத்து, சமர்ப்பி, ஆர்டர் செய்]
remove: [நீக்கு, அகற்று]
send: [அனுப்பு]
call: [அழை]
install: [நிறுவு]
proceed: [தொடர்க, அடுத்து]
decline: [ரத்துசெய்]
total: [மொத்தம்]
secret: [கடவுச்சொல்]
search: [தேடு, தேடுக]
composer: [செய்தி]
