# The words around a one-time code, by language. docs/safety/redaction.md explains the keys.
# Case and accents make no difference. Written by a language model, unchecked by native speakers.
ar:
  secret: [رمز التحقق, رمز التأكيد, رمز التفعيل, رمز الدخول, رمز الأمان, رمز تحقق, كود التحقق,
    كود التفعيل, كود التأكيد, لمرة واحدة, لا تشارك]
  code: [رمز, كود, كلمة المرور, كلمة السر, الرقم السري]
  link: [هو, هي]
  plain: [الرمز البريدي, رقم الطلب, الطلب, المنتهية, حساب, اتصل]
  offer: [خصم, قسيمة, كوبون, ترويجي]
bn:
  secret: [যাচাইকরণ কোড, ভেরিফিকেশন কোড, ওটিপি]
  code: [কোড, পাসওয়ার্ড]
  link: [হল, হলো]
  plain: [পোস্ট কোড, অর্ডার]
  offer: [কুপন, প্রোমো]
cs:  # And Slovak.
  secret: [ověřovací kód, potvrzovací kód, autorizační kód, overovací kód, jednorázový kód,
    jednorázové heslo]
  code: [kód, heslo]
  link: [je]
  plain: [psč, objednávka, objednávky]
  offer: [slevový, sleva, zľavový, kupón]
da:  # And Norwegian.
  secret: [bekræftelseskode, engangskode, sikkerhedskode, bekreftelseskode, sikkerhetskode,
    verifiseringskode, engangspassord]
  code: [kode, koden, adgangskode, passord]
  link: [er]
  plain: [postnummer, ordre, ordrenummer]
  offer: [rabat, rabatt, rabatkode, rabattkode]
de:
  secret: [bestätigungscode, sicherheitscode, verifizierungscode, einmalcode, einmalpasswort,
    einmalkennwort, anmeldecode, zugangscode, aktivierungscode, freischaltcode, freigabecode,
    authentifizierungscode, prüfcode, mtan, smstan, sms-tan, ihre tan, die tan, nicht weitergeben]
  code: [code, passwort, kennwort]
  link: [ist, lautet]
  plain: [plz, postleitzahl, bestellung, bestellnummer, auftrag, rechnung, endziffern, konto]
  offer: [gutschein, gutscheincode, rabatt, rabattcode, aktionscode]
el:
  secret: [κωδικός επαλήθευσης, κωδικό επαλήθευσης, κωδικός επιβεβαίωσης, μίας χρήσης]
  code: [κωδικός, κωδικό]
  link: [είναι]
  plain: [ταχυδρομικός κωδικός, παραγγελία, κωδικός παραγγελίας]
  offer: [έκπτωση, έκπτωσης, κουπόνι]
en:
  secret: [otp, totp, 2fa, passcode, verification, authentication, authenticator, security code,
    confirmation code, login code, log-in code, sign-in code, access code, activation code,
    authorization code, authorisation code, auth code, reset code, recovery code, recovery codes,
    backup code, backup codes, digit code, single-use code, one-time code, one-time password,
    one-time pin, temporary password, guard code, to verify, to log in, to login, to sign in,
    do not share, "don't share", never share]
  code: [code, codes, password, pin]
  link: [is]
  plain: [postal code, post code, postcode, zip, zip code, pincode, area code, country code,
    sort code, error, error code, status code, exit code, product code, item code, bar code,
    qr code, source code, dress code, tracking, tracking code, booking, booking code,
    booking confirmation code, order, order code, invoice, ref, reference, ticket, flight, room,
    ending, ending in, ending with, card, acct, a/c, call, dial, tel, phone, sent to, version]
  offer: [coupon, coupons, promo, promotion, promotional, voucher, discount, "% off", referral,
    invite, invitation, cashback, at checkout, free delivery, free shipping]
es:
  secret: [código de verificación, código de seguridad, código de confirmación, código de acceso,
    código de activación, clave dinámica, clave temporal, un solo uso, para verificar,
    para iniciar sesión, no lo compartas, no compartas]
  code: [código, clave, contraseña]
  link: [es]
  plain: [código postal, código de error, pedido, orden, factura, terminada en, llama al]
  offer: [cupón, descuento, promocional]
fa:
  secret: [کد تایید, کد تأیید, کد ورود, کد فعالسازی, رمز پویا, یکبار مصرف]
  code: [کد]
  plain: [کد پستی, کد پیگیری, سفارش]
  offer: [تخفیف]
fi:
  secret: [vahvistuskoodi, vahvistuskoodisi, kertakäyttökoodi, turvakoodi, kirjautumiskoodi]
  code: [koodi, koodisi, salasana]
  link: ["on"]
  plain: [postinumero, tilaus, tilausnumero]
  offer: [alennus, alennuskoodi]
fr:
  secret: [code de vérification, code de sécurité, code de confirmation, code de validation,
    code de connexion, "code d'accès", "code d'activation", authentification, usage unique,
    pour vous connecter, ne le partagez, ne le communiquez]
  code: [code, mot de passe]
  link: [est, est le]
  plain: [code postal, "code d'erreur", commande, facture, se terminant par, appelez le]
  offer: [réduction, remise, parrainage]
he:
  secret: [קוד אימות, קוד האימות, חד פעמי]
  code: [קוד, סיסמה]
  link: [הוא]
  plain: [מיקוד, הזמנה]
  offer: [קופון, הנחה]
hi:
  secret: [सत्यापन कोड, वेरिफिकेशन कोड, पुष्टि कोड, सुरक्षा कोड, ओटीपी, साझा न करें, शेयर न करें]
  code: [कोड, पासवर्ड]
  link: [है]
  plain: [पिन कोड, पिनकोड, ऑर्डर, खाता]
  offer: [कूपन, प्रोमो, छूट]
hu:
  secret: [ellenőrző kód, ellenőrző kódja, megerősítő kód, biztonsági kód, egyszer használatos]
  code: [kód, kódja, kódod, jelszó]
  plain: [irányítószám, rendelés]
  offer: [kuponkód, kedvezmény]
id:  # And Malay.
  secret: [verifikasi, kode keamanan, kode konfirmasi, kode rahasia, kod pengesahan,
    jangan berikan, jangan bagikan]
  code: [kode, kod, kata sandi]
  link: [adalah, ialah, anda, kamu]
  plain: [kode pos, poskod, pesanan, kode pesanan, kode booking, resi]
  offer: [kupon, diskon, diskaun]
it:
  secret: [codice di verifica, codice di sicurezza, codice di conferma, codice di accesso,
    codice di attivazione, monouso, per accedere, non condividerlo]
  code: [codice]
  link: [è]
  plain: [codice postale, cap, codice fiscale, codice cliente, ordine, fattura, chiama il]
  offer: [sconto, promozionale]
ja:
  secret: [認証コード, 確認コード, 認証番号, 確認番号, 検証コード, セキュリティコード, ワンタイム,
    パスコード, ログインコード]
  code: [コード, パスワード, 暗証番号]
  link: [は]
  plain: [郵便番号, 〒, 注文番号, 予約番号, 商品コード, エラーコード, バーコード, レコード, 電話]
  offer: [クーポン, 割引, 招待, プロモ]
ko:
  secret: [인증번호, 인증 번호, 인증코드, 인증 코드, 확인 코드, 보안 코드, 일회용]
  code: [코드, 비밀번호]
  link: [는, 은]
  plain: [우편번호, 주문번호, 주문 번호, 예약번호, 오류 코드, 바코드, 전화, 문의]
  offer: [쿠폰, 할인, 초대, 프로모션]
nl:
  secret: [verificatiecode, beveiligingscode, bevestigingscode, inlogcode, toegangscode,
    activatiecode, eenmalige code, om in te loggen]
  code: [code, wachtwoord]
  link: [is]
  plain: [bestelling, bestelnummer, factuur, eindigend op]
  offer: [korting, kortingscode, actiecode]
pl:
  secret: [kod weryfikacyjny, kod bezpieczeństwa, kod potwierdzający, kod autoryzacyjny,
    kod logowania, kod blik, jednorazowy, jednorazowe, nie udostępniaj]
  code: [kod, kodu, kodem, hasło]
  link: [to]
  plain: [kod pocztowy, kod błędu, zamówienie, zamówienia, faktura]
  offer: [rabatowy, promocyjny, zniżki]
pt:
  secret: [código de verificação, código de segurança, código de confirmação, código de acesso,
    código de ativação, uso único, não compartilhe, não partilhe]
  code: [código, senha, palavra-passe]
  link: [é]
  plain: [cep, código de rastreio, código de barras, encomenda, fatura, cartão final]
  offer: [cupom, cupão, desconto]
ro:
  secret: [cod de verificare, codul de verificare, cod de securitate, cod de confirmare]
  code: [cod, codul, parola]
  link: [este]
  plain: [cod poștal, codul poștal, comanda]
  offer: [reducere]
ru:
  secret: [код подтверждения, проверочный код, код проверки, код безопасности, код для входа,
    код доступа, код активации, код авторизации, одноразовый, не сообщайте, не говорите]
  code: [код, кода, кодом, пароль]
  link: [это]
  plain: [индекс, код ошибки, код товара, штрих-код, заказ, заказа, карта, карты, счёт, тел]
  offer: [промокод, скидка, скидку, скидки, купон]
sv:
  secret: [verifieringskod, engångskod, säkerhetskod, bekräftelsekod, inloggningskod]
  code: [kod, koden, lösenord]
  link: [är]
  plain: [ordernummer, beställning]
  offer: [rabattkod, kampanjkod]
th:
  secret: [รหัสยืนยัน, รหัสการยืนยัน, รหัสความปลอดภัย, ใช้ครั้งเดียว]
  code: [รหัส]
  link: [คือ, ของคุณคือ]
  plain: [รหัสไปรษณีย์, รหัสอ้างอิง, รหัสสินค้า, คำสั่งซื้อ, โทร]
  offer: [ส่วนลด, คูปอง, โปรโมชั่น]
tr:
  secret: [doğrulama, onay kodu, onay kodunuz, güvenlik kodu, güvenlik kodunuz, giriş kodu,
    tek kullanımlık, paylaşmayın, paylaşmayınız]
  code: [kod, kodu, kodun, kodunuz, şifre, şifresi, şifreniz]
  plain: [posta kodu, hata kodu, sipariş, sipariş kodu, takip kodu]
  offer: [indirim, promosyon]
uk:
  secret: [код підтвердження, код перевірки, код безпеки, код для входу, код доступу, одноразовий,
    не повідомляйте]
  code: [код, коду, пароль]
  link: [це]
  plain: [індекс, код помилки, замовлення, картка, рахунок]
  offer: [знижка, знижку, знижки]
vi:  # "mã" alone is an everyday word elsewhere once its accent is gone.
  secret: [mã xác thực, mã xác minh, mã xác nhận, mã bảo mật, mã đăng nhập, mã kích hoạt,
    không chia sẻ]
  code: [mã của bạn, nhập mã, là mã, mật khẩu]
  link: [là, của bạn là]
  plain: [mã bưu chính, đơn hàng]
  offer: [giảm giá, khuyến mãi]
zh:
  secret: [验证码, 校验码, 动态码, 动态密码, 安全码, 确认码, 登录码, 认证码, 一次性密码, 勿泄露,
    驗證碼, 認證碼, 動態密碼, 安全碼, 確認碼, 登入碼, 一次性密碼, 勿洩漏]
  code: [代码, 密码, 代碼, 密碼]
  link: [为, 是, 為]
  plain: [邮编, 邮政编码, 订单, 订单号, 单号, 尾号, 错误代码, 股票代码, 致电, 电话, 客服, 郵遞區號,
    訂單, 訂單編號, 末四碼, 錯誤代碼, 電話]
  offer: [优惠, 折扣, 邀请, 兑换, 優惠, 邀請]
