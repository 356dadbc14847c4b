# Azerbaijani and Uzbek: the words that matter most.
verb: last
verb_endings: [/in, /ın]
pay: [ödə, ödəyin, ödəniş et, köçür, ianə et, to'lash, to'lov qilish, sotib olish, xarid qilish,
  o'tkazish]
commit: [təsdiqlə, təsdiq et, sifariş et, sifariş ver, tasdiqlash, buyurtma berish]
remove: [blokla, əngəllə, o'chirish, olib tashlash, bloklash]
send: [göndər, yuborish, jo'natish]
call: [zəng et, qo'ng'iroq qilish]
install: [quraşdır, o'rnatish]
store: [yenilə, yangilash]
decline: [ləğv et, bekor qilish]
total: [cəmi, jami]
secret: [şifrə, parol, parolni, kart nömrəsi, karta raqami]
search: [axtar, qidirish]
composer: [xabar]
