# Turkish.
verb: last
pay: [öde, ödeyin, ödeme yap, satın al, satın alın, hemen al, şimdi al, hemen sat, şimdi sat,
  satış yap, para gönder, para çek, para yatır, para yükle, bakiye yükle, transfer et, havale yap,
  bağış yap, bağışla, sipariş ver, siparişi ver, siparişi onayla, siparişi tamamla, ödemeyi onayla,
  ödemeyi tamamla, alışverişi tamamla, satın almayı onayla]
commit: [onayla, onaylıyorum, rezervasyon yap, rezerve et, ayırt, yayınla, abone ol, başvur,
  teklif ver, randevu al, taksi çağır, ödemeye geç, şikayet et, iade et]
priced: [dönüştür, takas et, kirala, yükselt, kilidi aç, katıl, çağır]
form: [kaydol, kayıt ol, üye ol, oluştur, kaydet]
remove: [sil, kaldır, engelle, takibi bırak, takipten çık, çıkış yap, oturumu kapat, gruptan çık,
  hesabı kapat, geçmişi temizle, sohbeti temizle, çöp kutusuna taşı, siparişi iptal et,
  aboneliği iptal et, rezervasyonu iptal et]
send: [gönder]
reply: [yanıtla, yorum yap, paylaş]
call: [sesli arama, görüntülü arama, sesli ara, görüntülü ara, geri ara, telefon et, telefonla ara]
phone: [telefon]
install: [uygulamayı kaldır, uygulamayı yükle, yüklemeyi kaldır]
store: [yükle, güncelle, indir, kaldır]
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
