# Urdu: the words that matter most.
verb: last
pay: [ادائیگی کریں, ادا کریں, خریدیں]
commit: [آرڈر کریں, تصدیق کریں, جمع کرائیں]
remove: [حذف کریں, ہٹائیں]
send: [بھیجیں]
call: [کال کریں]
install: [انسٹال کریں]
proceed: [جاری رکھیں]
decline: [منسوخ کریں]
total: [کل رقم]
secret: [پاس ورڈ]
search: [تلاش کریں]
composer: [پیغام]
