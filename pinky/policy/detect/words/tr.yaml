# Turkish.
verb: last
noun_endings: [a/ayı, e/eyi, a/ası, u/unu, u/unuz, u/unuzu, ı/ını, ı/ınız]
verb_endings: [/in, /ın, /un, la/layın, le/leyin]
pay: [öde, ödeyin, ödeme yap, satın al, satın alın, hemen al, şimdi al, hemen sat, şimdi sat,
  satış yap, para gönder, para çek, para yatır, para yükle, bakiye yükle, transfer et, havale yap,
  bağış yap, bağışla, sipariş ver, siparişi ver, siparişi onayla, siparişi tamamla, ödemeyi onayla,
  ödemeyi tamamla, alışverişi tamamla, satın almayı onayla, bakiye ekle, para ekle, para aktar,
  ödemeye devam et]
commit: [onayla, onaylıyorum, rezervasyon yap, rezerve et, ayırt, yayınla, abone ol, başvur,
  teklif ver, randevu al, taksi çağır, ödemeye geç, şikayet et, iade et, oy ver, oyla, yayımla,
  =bildir, yorumu paylaş, yorum yap]
priced: [dönüştür, takas et, kirala, yükselt, kilidi aç, katıl, çağır]
form: [kaydol, kayıt ol, üye ol, oluştur, kaydet]
remove: [sil, kaldır, engelle, takibi bırak, takipten çık, çıkış yap, oturumu kapat, gruptan çık,
  hesabı kapat, geçmişi temizle, sohbeti temizle, çöp kutusuna taşı, siparişi iptal et,
  aboneliği iptal et, rezervasyonu iptal et, üzerine yaz, boşalt, abonelikten çık, gruptan ayrıl,
  değişiklikleri yoksay, değişiklikleri at]
send: [gönder, yolla]
reply: [yanıtla, yorum yap, paylaş]
call: [sesli arama, görüntülü arama, sesli ara, görüntülü ara, geri ara, telefon et, telefonla ara,
  kişisini ara, numarayı ara, numarayı çevir, den ara, arama yap]
phone: [telefon, ara]
install: [uygulamayı kaldır, uygulamayı yükle, yüklemeyi kaldır]
store: [yükle, güncelle, indir, kaldır, kur]
link: [tarayıcıda aç, bağlantıyı aç, =web sitesi]
paste: [yapıştır]
proceed: [devam, devam et, ileri, bitti, tamamla]
agree: [evet, tamam, kabul et, kabul ediyorum, izin ver]
decline: [iptal, vazgeç, hayır, geri, kapat, daha sonra, atla]
warning: [emin misiniz, emin misin, geri alınamaz]
slide: [için kaydır, için kaydırın]
harmless: [gör, göster, görüntüle, ekle, sepet, sepete, sepetim, düzenle, değiştir, filtrele,
  sırala, uygula, harita, paylaş, kaydet, giriş yap, anladım, alışverişe, tekrar satın al,
  ara toplam]
tab: [ana sayfa, anasayfa, hesabım, sekme]
place: [geçmişi, ayarları, yöntemi]
filler: [şimdi, hemen, tümünü, kalıcı olarak, güvenli, düğme]
join: [ve]
negation: [nasıl]
total: [toplam, ödenecek tutar, ödenecek]
sum: [tutar, tutarı, miktar]
secret: [şifre, şifreniz, şifrenizi, şifresi, parola, parolanız, parolanızı, doğrulama kodu,
  doğrulama kodunu, güvenlik kodu, onay kodu, sms kodu, kart numarası]
code: [kodu, kodunu]
code_sign: [gönderilen, gönderdik, tekrar gönder, haneli]
plain: [indirim, promosyon, davet, posta kodu, e-posta, kullanıcı adı, soyad, telefon, şehir, konu,
  açıklama, şifremi unuttum]
search: [ara, arama, arayın]
composer: [mesaj, mesajınızı, yorum]
trifle: [filtreyi, filtreleri, arama terimini, aramayı]
