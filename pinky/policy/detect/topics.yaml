# What a page or a control is about, by language. docs/internals/word-files.md has the keys.
# These phrases are matched apart from those in words/, so they hide none of them.
brands:
  security: [adb, oem, talkback, voiceover, assistivetouch, face id, touch id, optic id, smart lock,
    play protect, bootloader, pin]
  build: [miui, hyperos]
  detail: [email, e-mail, pin]
  two_step: [2fa, mfa, passkey, passkeys]
en:
  undo: [cancel, end, terminate, stop, withdraw, pause, leave, quit]
  deal: [order, booking, reservation, appointment, subscription, membership, plan, trial, ride,
    trip, ticket, contract, renewal, delivery, premium, offer, application,
    request, workspace, team, server, community, organization]
  security: [developer, development settings, debugging, debug, mock location, install via usb,
    pairing code, accessibility, full control, switch access, voice access, voice control,
    switch control, select to speak, guided access, color inversion, colour inversion, use service,
    shortcut, restricted settings, device admin, device administrator, device administrators,
    device management, unknown apps, unknown sources, this source, auto blocker, screen lock,
    lock screen password, lock after, auto-lock, unlock, unlocking, passcode, fingerprint,
    fingerprints, face recognition, biometric, biometrics, trust agents, device protection,
    theft protection, lockdown, security, security update, notification access, trust this computer,
    ui automation, find my iphone, erase all content, reset iphone]
  build: [build number, os version, version number, software version]
  alter: [change, update, edit, new, add, reset, set, set up, turn, enable, disable, activate,
    deactivate, stop, pair, grant, trust, forget, replace, none, swipe]
  account: [account, accounts, profile]
  detail: [password, phone number, mobile number, recovery phone, username]
  two_step: [two-step, 2-step, two-factor, 2-factor, multi-factor, authenticator app, backup codes]
  leave: [log out, logout, log off, sign out, sign off, close account, close my account,
    close your account]
  finished: [order placed, order confirmed, order complete, order completed, order has been placed,
    order is confirmed, thank you for your order, thanks for your order, thank you for your purchase,
    thanks for your purchase, payment successful, payment complete, payment completed, payment sent,
    payment received, purchase complete, purchase successful, booking confirmed,
    reservation confirmed, transfer complete, transfer successful, your receipt]
zh:
  enact: [提交, 送出, 发送, 發送, 确认, 確認, 确定, 確定, 进行, 進行, 发起, 發起]
  purchase: [订单, 訂單, 交易, 款项, 款項]
  undo: [取消, 终止, 关闭自动, 撤销, 終止, 撤銷]
  deal: [订单, 预订, 预约, 订阅, 会员, 续费, 行程, 合同, 訂單, 預訂, 預約, 訂閱, 會員]
  security: [开发者, 开发人员, 开发设置, 调试, 模拟位置, usb安装, 配对码, 无障碍, 辅助功能, 完全控制,
    快捷方式, 受限制的设置, 设备管理, 未知应用, 未知来源, 此来源, 外部来源, 屏幕锁定, 锁屏密码, 锁屏方式,
    自动锁定, 解锁, 指纹, 人脸, 面容, 生物识别, 安全, 通知使用权, 開發人員, 開發者, 開發設定, 偵錯, 除錯,
    配對碼, 無障礙, 協助工具, 輔助使用, 捷徑, 裝置管理, 不明應用程式, 不明來源, 這個來源, 螢幕鎖定,
    自動鎖定, 解鎖, 指紋, 人臉, 臉部辨識, 生物辨識]
  build: [版本号, 版本號碼, 版本號]
  alter: [修改, 更改, 更换, 换绑, 绑定, 解绑, 重置, 设置新, 新密码, 新手机, 新邮箱, 编辑, 添加, 开启, 关闭,
    启用, 停用, 激活, 配对, 授权, 信任, 无, 滑动, 變更, 更換, 綁定, 重設, 新密碼, 編輯, 新增, 開啟, 關閉,
    啟用, 配對, 無, 滑動]
  account: [账号, 帐号, 账户, 帐户, 个人资料, 帳號, 帳戶, 個人資料]
  detail: [密码, 新密码, 邮箱, 新邮箱, 手机号, 新手机, 密碼, 新密碼, 電子郵件, 手機號, 電話號碼]
  two_step: [两步验证, 双重认证, 双重验证, 二次验证, 兩步驟驗證, 雙重認證, 雙重驗證]
  leave: [退出登录, 退出账号, 退出当前账号, 注销, 登出, 註銷]
  finished: [支付成功, 付款成功, 支付完成, 下单成功, 交易成功, 购买成功, 预订成功, 转账成功, 付款完成,
    訂購完成, 訂購成功, 購買成功, 轉帳成功]
ja:
  enact: [送信, 確定, 実行, 行う, 承認, 完了する, 完了させる]
  purchase: [注文, 支払, 決済, 取引]
  undo: [キャンセル, 取り消, 取消, 停止する, 解除]
  deal: [注文, 予約, 定期, 会員, 配車, 契約, 自動更新, 出品]
  security: [開発者, 開発用の設定, デベロッパ, デバッグ, ペア設定コード, ユーザー補助, アクセシビリティ,
    フルコントロール, ショートカット, デバイス管理, 不明なアプリ, 提供元, 画面ロック, 自動ロック, ロック解除,
    パスコード, 指紋, 顔認証, 生体認証, セキュリティ]
  build: [ビルド番号]
  alter: [変更, 更新, 編集, 新しい, 追加, 再設定, リセット, 有効, 無効, オンに, オフに, 停止, ペア設定, なし,
    スワイプ]
  account: [アカウント, プロフィール]
  detail: [パスワード, メールアドレス, 電話番号]
  two_step: [2段階認証, 二段階認証, 2要素認証, 二要素認証, 2ファクタ認証]
  leave: [ログアウト, サインアウト, 退会]
  finished: [注文完了, 注文が完了, 注文が確定, 注文ありがとう, 購入完了, 購入ありがとう, 支払い完了,
    支払いが完了, 決済完了, 予約完了, 予約が完了]
ko:
  enact: [확정, 제출, 전송, 진행, 승인, 완료하기]
  purchase: [주문, 결제, 거래]
  undo: [취소, 종료]
  deal: [주문, 예약, 예매, 구독, 멤버십, 호출, 계약]
  security: [개발자, 개발 설정, 디버깅, 페어링 코드, 접근성, 손쉬운 사용, 전체 제어, 바로가기, 기기 관리자,
    알 수 없는 앱, 출처를 알 수 없는, 이 소스, 이 출처, 화면 잠금, 자동 잠금, 잠금 해제, 지문, 얼굴 인식,
    생체 인식, 보안]
  build: [빌드 번호]
  alter: [변경, 수정, 새, 추가, 재설정, 켜기, 끄기, 활성화, 사용 중지, 페어링, 설정 안 함, 없음, 드래그]
  account: [계정, 프로필]
  detail: [비밀번호, 이메일, 전화번호, 휴대폰 번호]
  two_step: [2단계 인증, 이중 인증]
  leave: [로그아웃, 탈퇴]
  finished: [주문 완료, 주문이 완료, 결제 완료, 결제가 완료, 예약 완료, 예약이 완료, 송금 완료]
es:
  enact: [hacer, haz, haga, realizar, realiza, realice, efectuar, completar, completa, finalizar,
    finaliza, confirmar, confirma, enviar, poner, ponga, procesar, autorizar, terminar]
  purchase: [pedido, orden, pago, compra, transferencia, donación]
  undo: [cancelar, anular, dar de baja]
  deal: [pedido, compra, reserva, cita, suscripción, membresía, viaje, billete, contrato]
  security: [desarrollador, desarrolladores, programador, desarrollo, depuración, accesibilidad,
    control total, acceso directo, administrador del dispositivo, administración de dispositivos,
    administración del dispositivo, desconocidas, desconocidos, esta fuente, bloqueo de pantalla,
    bloqueo automático, desbloqueo, huella, huellas, biometría, biométricos, seguridad]
  build: [número de compilación]
  alter: [cambiar, cambia, actualizar, editar, modificar, nueva, nuevo, añadir, agregar, restablecer,
    activar, desactivar, vincular, emparejar, ninguno, ninguna, deslizar]
  account: [cuenta, perfil]
  detail: [contraseña, correo, teléfono]
  two_step: [dos pasos, dos factores, doble factor]
  leave: [cerrar sesión, cerrar la sesión, cerrar cuenta, cerrar mi cuenta]
  finished: [pedido realizado, pedido confirmado, gracias por tu compra, gracias por tu pedido,
    gracias por su compra, pago realizado, pago exitoso, pago completado, reserva confirmada]
pt:
  enact: [fazer, faça, efetuar, efectuar, concluir, conclua, fechar, submeter, processar]
  purchase: [encomenda, pagamento, transferência, doação]
  undo: [cancelar, encerrar]
  deal: [encomenda, agendamento, consulta, assinatura, plano, corrida, viagem]
  security: [desenvolvedor, desenvolvimento, depuração, acessibilidade, controle total, controlo total,
    atalho, administrador do dispositivo, administração do dispositivo, desconhecidos, desconhecidas,
    desta fonte, bloqueio de tela, bloqueio de ecrã, desbloqueio, impressão digital,
    impressões digitais, biometria, segurança]
  build: [número da versão, número de compilação]
  alter: [alterar, mudar, trocar, atualizar, nova, novo, adicionar, redefinir, ativar, desativar, parear,
    nenhum, nenhuma]
  account: [conta]
  detail: [senha, palavra-passe, telefone, celular]
  two_step: [duas etapas, dois fatores, dois passos]
  leave: [=sair, sair da conta, terminar sessão, encerrar sessão, encerrar conta]
  finished: [pedido feito, compra realizada, pagamento aprovado, pagamento realizado,
    pagamento concluído, obrigado pela compra, obrigado pelo seu pedido]
fr:
  enact: [passer, passez, faire, effectuer, effectuez, finaliser, terminer, valider, validez,
    confirmer, confirmez, envoyer, autoriser, soumettre]
  purchase: [commande, paiement, achat, virement]
  undo: [annuler, mettre fin]
  deal: [commande, réservation, rendez-vous, abonnement, course, trajet, billet, contrat]
  security: [développeur, développeurs, développement, débogage, accessibilité, contrôle total, raccourci,
    administration de l'appareil, administrateur de l'appareil, inconnues, cette source,
    verrouillage de l'écran, verrouillage automatique, déverrouillage, empreinte, empreintes,
    reconnaissance faciale, biométrie, biométriques, sécurité]
  build: [numéro de build, numéro de version]
  alter: [modifier, changer, mettre à jour, nouveau, nouvelle, nouvel, ajouter, réinitialiser, activer,
    désactiver, associer, aucun, balayer]
  account: [compte, profil]
  detail: [mot de passe, numéro de téléphone]
  two_step: [deux étapes, deux facteurs, double authentification]
  leave: [déconnecter, déconnexion, fermer le compte, fermer mon compte, clôturer]
  finished: [commande confirmée, commande validée, merci pour votre commande, merci pour votre achat,
    paiement réussi, paiement effectué, paiement accepté, réservation confirmée]
de:
  enact: [ausführen, durchführen, tätigen, abschließen, absenden, abschicken, senden, bestätigen,
    autorisieren, veranlassen]
  purchase: [bestellung, zahlung, kauf, einkauf, überweisung, auftrag]
  undo: [absagen, beenden, widerrufen]
  deal: [bestellung, buchung, reservierung, termin, abo, mitgliedschaft, fahrt, vertrag]
  security: [entwickler, entwickleroptionen, entwicklermodus, entwicklungseinstellungen, bedienungshilfen,
    barrierefreiheit, eingabehilfe, volle kontrolle, vollständige kontrolle, kurzbefehl, verknüpfung,
    geräteadministrator, geräteverwaltung, unbekannte apps, unbekannter apps, unbekannte quellen,
    dieser quelle, displaysperre, bildschirmsperre, sperrbildschirmtyp, automatische sperre, entsperrung,
    fingerabdruck, fingerabdrücke, gesichtserkennung, biometrische, sicherheit]
  build: [build-nummer, buildnummer]
  alter: [ändern, aktualisieren, bearbeiten, neues, neue, hinzufügen, zurücksetzen, einrichten,
    aktivieren, deaktivieren, koppeln, keine, wischen]
  account: [konto, kundenkonto, benutzerkonto]
  detail: [passwort, kennwort, telefonnummer, handynummer]
  two_step: [zwei-faktor, zwei schritten, zweistufige, 2-faktor]
  leave: [abmelden, ausloggen, konto schließen]
  finished: [bestellung bestätigt, bestellung aufgegeben, dank für deine bestellung,
    dank für ihre bestellung, danke für deine bestellung, zahlung erfolgreich, buchung bestätigt]
it:
  enact: [completa, effettua, esegui, fai, concludi, conferma, invia, inoltra, finalizza, autorizza]
  purchase: [ordine, pagamento, acquisto, bonifico, donazione]
  undo: [annulla, disdici, termina]
  deal: [ordine, prenotazione, appuntamento, abbonamento, corsa, biglietto, contratto]
  security: [sviluppatore, sviluppatori, sviluppo, accessibilità, controllo totale, pieno controllo,
    scorciatoia, amministrazione dispositivo, amministratore del dispositivo,
    amministrazione del dispositivo, sconosciute, questa fonte, questa origine, blocco schermo,
    blocco automatico, sblocco, impronta, impronte, biometrici, sicurezza]
  build: [numero build, versione build]
  alter: [modifica, aggiorna, nuova, nuovo, aggiungi, reimposta, attiva, disattiva, accoppia, nessuno,
    scorrimento]
  account: [profilo]
  detail: [numero di telefono]
  two_step: [due passaggi, due fattori]
  leave: [=esci, disconnetti, esci dall'account, chiudi account]
  finished: [ordine confermato, ordine effettuato, grazie per il tuo ordine, pagamento riuscito,
    pagamento completato, prenotazione confermata]
nl:
  enact: [plaatsen, plaats, afronden, voltooien, voltooi, bevestigen, bevestig, uitvoeren,
    versturen, verzenden, doen]
  purchase: [bestelling, betaling, aankoop, overboeking]
  undo: [annuleren, annuleer, beëindigen, stopzetten]
  deal: [bestelling, boeking, reservering, afspraak, lidmaatschap, rit]
  security: [ontwikkelaar, ontwikkelaars, ontwikkelaarsopties, foutopsporing, toegankelijkheid,
    volledige controle, snelkoppeling, apparaatbeheer, apparaatbeheerder, onbekende apps,
    onbekende bronnen, deze bron, schermvergrendeling, ontgrendelen, ontgrendeling, toegangscode,
    vingerafdruk, vingerafdrukken, gezichtsherkenning, biometrie, beveiliging]
  alter: [wijzigen, wijzig, bewerken, nieuw, nieuwe, toevoegen, instellen, aanzetten, uitzetten,
    inschakelen, uitschakelen, activeren, koppelen, geen, vegen]
  account: [profiel]
  detail: [wachtwoord, e-mailadres, telefoonnummer]
  two_step: [tweestapsverificatie, twee stappen, tweefactorauthenticatie]
  leave: [uitloggen, afmelden, log uit, account opzeggen, account sluiten]
  finished: [bedankt voor je bestelling, bestelling geplaatst, bestelling bevestigd, betaling gelukt,
    betaling geslaagd]
pl:
  enact: [złóż, dokonaj, wykonaj, zrealizuj, realizuj, potwierdź, zatwierdź, wyślij, dokończ]
  purchase: [zamówienie, zamówienia, płatność, płatności, zakup, zakupu, przelew, przelewu]
  undo: [anuluj, odwołaj, zrezygnuj]
  deal: [zamówienie, zamówienia, rezerwację, wizytę, subskrypcję, subskrypcji, przejazd]
  security: [programisty, programistyczne, dewelopera, debugowanie, debugowania, ułatwienia dostępu,
    dostępność, pełną kontrolę, skrót, administratora urządzenia, administrator urządzenia,
    nieznane aplikacje, nieznanych, tego źródła, blokada ekranu, blokadę ekranu, odblokowanie,
    odblokowywanie, odcisk palca, odciski palców, biometryczne, zabezpieczenia, bezpieczeństwo]
  build: [numer kompilacji, numer wersji]
  alter: [zmień, zmiana, edytuj, nowe, nowy, dodaj, zresetuj, ustaw, włącz, wyłącz, aktywuj, sparuj, brak,
    przesunięcie]
  account: [konta]
  detail: [hasło, hasła, numer telefonu, numeru telefonu]
  two_step: [dwuetapowa, dwuetapową, dwuskładnikowe]
  leave: [wyloguj, zamknij konto]
  finished: [dziękujemy za zamówienie, dziękujemy za zakup, zamówienie złożone, zamówienie przyjęte,
    płatność zakończona, płatność przyjęta]
ru:
  enact: [сделать, совершить, выполнить, провести, произвести, завершить, подтвердить, отправить,
    оформить, создать]
  purchase: [заказ, оплату, платёж, покупку, перевод]
  undo: [отменить, расторгнуть]
  deal: [заказ, бронь, бронирование, запись, подписку, поездку, договор]
  security: [разработчиков, разработчика, разработки, отладка, отладку, отладки, специальные возможности,
    спец возможности, универсальный доступ, полный контроль, полный доступ, быстрое включение,
    администратора устройства, администраторы устройства, неизвестных, неизвестные, этого источника,
    блокировка экрана, блокировки экрана, автоблокировка, разблокировка, код-пароль, отпечаток,
    отпечатки, распознавание лица, биометрия, безопасность]
  build: [номер сборки]
  alter: [изменить, изменение, сменить, смена, редактировать, новый, новая, добавить, сбросить, включить,
    отключить, выключить, активировать, подключить, нет, провести]
  account: [аккаунт, аккаунта, профиль, учетную запись]
  detail: [пароль, пароля, почта, почту, почты, номер телефона, номера телефона]
  two_step: [двухэтапная, двухэтапную, двухфакторная, двухфакторную]
  leave: [=выйти, выйти из аккаунта, выйти из профиля, выйти из учетной записи]
  finished: [заказ оформлен, заказ принят, заказ оплачен, спасибо за заказ, спасибо за покупку,
    оплата прошла, платеж выполнен, перевод выполнен]
uk:
  enact: [зробити, здійснити, виконати, провести, завершити, підтвердити, надіслати, оформити,
    розмістити, створити]
  purchase: [замовлення, оплату, платіж, покупку, переказ]
  undo: [скасувати]
  deal: [замовлення, бронювання, запис, підписку, поїздку]
  security: [розробника, розробників, налагодження, спеціальні можливості, доступність, повний контроль,
    адміністратора пристрою, невідомих, невідомі, цього джерела, блокування екрана, розблокування,
    відбиток, відбитки, фейсконтроль, біометрія, безпека]
  build: [номер складання, номер збірки]
  alter: [змінити, зміна, редагувати, новий, нова, додати, скинути, увімкнути, вимкнути, активувати,
    підключити, немає]
  account: [акаунт, обліковий запис, профіль]
  detail: [пошта, пошту, номер телефону]
  two_step: [двоетапна, двоетапну, двофакторна, двофакторну]
  leave: [=вийти, вийти з акаунта, вийти з облікового запису]
  finished: [замовлення оформлено, замовлення прийнято, дякуємо за замовлення, оплата успішна,
    платіж виконано]
tr:
  enact: [yap, tamamla, onayla, gerçekleştir, gönder, oluştur]
  purchase: [sipariş, siparişi, ödeme, ödemeyi, transferi]
  undo: [iptal et, sonlandır]
  deal: [siparişi, rezervasyonu, randevuyu, aboneliği, üyeliği, yolculuğu]
  security: [geliştirici, geliştirme, hata ayıklama, hata ayıklamasına, erişilebilirlik, tam kontrol,
    kısayolu, cihaz yönetimi, cihaz yöneticisi, bilinmeyen, bu kaynaktan, ekran kilidi, kilit açma,
    parmak izi, yüz tanıma, biyometrik, güvenlik]
  build: [derleme numarası, yapım numarası]
  alter: [değiştir, güncelle, düzenle, yeni, ekle, sıfırla, etkinleştir, devre dışı bırak, eşle, yok,
    kaydırma]
  account: [hesap, hesabı, hesabımı, profili]
  detail: [şifre, şifreyi, şifremi, parola, parolayı, e-posta, e-postayı, telefon numarası]
  two_step: [iki adımlı, 2 adımlı, iki faktörlü]
  leave: [çıkış yap, oturumu kapat, hesabı kapat, hesabımı kapat]
  finished: [siparişiniz alındı, siparişin alındı, siparişiniz onaylandı, ödeme başarılı,
    ödeme tamamlandı]
ar:
  enact: [إجراء, إتمام, إكمال, أكمل, تنفيذ, تأكيد, أكد]
  purchase: [الطلب, طلبك, الدفع, الدفعة, الشراء, التحويل]
  undo: [إلغاء, إنهاء]
  deal: [الطلب, الحجز, الموعد, الاشتراك, العضوية, الرحلة]
  security: [المطور, المطورين, التطوير, تصحيح, تسهيل الاستخدام, إمكانية الوصول, سهولة الاستخدام,
    التحكم الكامل, اختصار, مشرف الجهاز, مسؤول الجهاز, غير المعروفة, غير معروفة, هذا المصدر, قفل الشاشة,
    فتح القفل, رمز الدخول, بصمة, البصمة, بصمات, الأمان]
  build: [رقم الإصدار]
  alter: [تغيير, تعديل, تحديث, الجديدة, الجديد, جديدة, إضافة, إعادة تعيين, تفعيل, تشغيل, إيقاف, إقران,
    بدون]
  account: [الحساب, حسابي, حساب, الملف الشخصي]
  detail: [كلمة المرور, كلمة مرور, كلمة السر, البريد الإلكتروني, رقم الهاتف, رقم الجوال]
  two_step: [بخطوتين, المصادقة الثنائية]
  leave: [تسجيل الخروج, تسجيل خروج, إغلاق الحساب]
  finished: [تم الدفع, تم تأكيد الطلب, تم تأكيد طلبك, تم استلام طلبك, شكرا لطلبك]
hi:
  enact: [पूरा करें, पूरी करें, पुष्टि, सबमिट, प्लेस]
  purchase: [ऑर्डर, भुगतान, खरीदारी, अर्डर]
  undo: [रद्द करें, कैंसल करें]
  deal: [ऑर्डर, बुकिंग, अपॉइंटमेंट, सदस्यता, राइड, टिकट]
  security: [डेवलपर, डीबग, डीबगिंग, सुलभता, एक्सेसिबिलिटी, पूरा कंट्रोल, शॉर्टकट, डिवाइस एडमिन, अनजान, अज्ञात,
    इस स्रोत, स्क्रीन लॉक, अनलॉक, फ़िंगरप्रिंट, बायोमेट्रिक, सुरक्षा]
  build: [बिल्ड नंबर]
  alter: [बदलें, अपडेट, नया, जोड़ें, रीसेट, चालू करें, बंद करें, कोई नहीं, स्वाइप]
  account: [खाता, खाते, अकाउंट, प्रोफ़ाइल]
  detail: [पासवर्ड, ईमेल, फ़ोन नंबर, मोबाइल नंबर]
  two_step: [दो चरणों, टू-स्टेप, टू-फ़ैक्टर]
  leave: [लॉग आउट, लॉगआउट, साइन आउट, खाता बंद करें]
  finished: [भुगतान सफल, पेमेंट सफल, ऑर्डर हो गया, ऑर्डर के लिए धन्यवाद]
id:
  enact: [buat, lakukan, selesaikan, konfirmasi, konfirmasikan, sahkan, kirim, hantar, proses]
  purchase: [pesanan, pemesanan, pembayaran, pembelian, bayaran]
  undo: [batalkan, akhiri]
  deal: [pesanan, pemesanan, reservasi, janji, langganan, perjalanan]
  security: [pengembang, pengembangan, aksesibilitas, kontrol penuh, pintasan, admin perangkat,
    administrator perangkat, tidak dikenal, sumber ini, kunci layar, buka kunci, sidik jari, biometrik,
    keamanan]
  build: [nomor build, nomor versi, nomor bentukan]
  alter: [ubah, ganti, perbarui, baru, tambahkan, atur ulang, aktifkan, nonaktifkan, sambungkan,
    tidak ada, geser]
  account: [akun]
  detail: [kata sandi, sandi, nomor telepon, nomor hp, nomor ponsel]
  two_step: [dua langkah, 2 langkah, dua faktor]
  leave: [=keluar, keluar akun, keluar dari akun, tutup akun]
  finished: [pembayaran berhasil, pesanan berhasil, transaksi berhasil, pesanan dikonfirmasi]
vi:
  enact: [thực hiện, hoàn tất, xác nhận, gửi, tạo]
  purchase: [đơn hàng, giao dịch]
  undo: [hủy, huỷ]
  deal: [đơn, đặt phòng, đặt chỗ, lịch hẹn, gói, chuyến]
  security: [nhà phát triển, gỡ lỗi, hỗ trợ tiếp cận, trợ năng, toàn quyền, lối tắt, quản trị thiết bị,
    quản trị viên thiết bị, không xác định, không rõ nguồn, nguồn này, khóa màn hình, khoá màn hình,
    mở khóa, mở khoá, vân tay, sinh trắc, bảo mật]
  build: [số bản dựng, số hiệu bản tạo]
  alter: [đổi, thay đổi, cập nhật, chỉnh sửa, mới, thêm, đặt lại, bật, tắt, kích hoạt, ghép nối, vuốt]
  account: [tài khoản, hồ sơ]
  detail: [mật khẩu, số điện thoại]
  two_step: [2 bước, hai bước, hai yếu tố, 2 yếu tố]
  leave: [đăng xuất, đóng tài khoản]
  finished: [đặt hàng thành công, thanh toán thành công, giao dịch thành công]
th:
  enact: [ยืนยัน, ดำเนินการ, ส่ง]
  purchase: [คำสั่งซื้อ, ออเดอร์]
  undo: [ยกเลิก]
  deal: [คำสั่งซื้อ, ออเดอร์, การจอง, นัดหมาย, สมาชิก, การเดินทาง]
  security: [นักพัฒนา, ผู้พัฒนา, แก้ไขข้อบกพร่อง, ดีบัก, การช่วยเหลือพิเศษ, การช่วยการเข้าถึง, ควบคุมอุปกรณ์,
    ทางลัด, ดูแลระบบอุปกรณ์, ดูแลอุปกรณ์, ที่ไม่รู้จัก, แหล่งที่มานี้, ล็อกหน้าจอ, ปลดล็อก, ลายนิ้วมือ,
    ไบโอเมตริก, ความปลอดภัย]
  build: [หมายเลขบิลด์, หมายเลขรุ่น]
  alter: [เปลี่ยน, แก้ไข, ใหม่, เพิ่ม, รีเซ็ต, เปิดใช้, ปิดใช้, จับคู่, ไม่มี, ปัด]
  account: [บัญชี, โปรไฟล์]
  detail: [รหัสผ่าน, อีเมล, เบอร์โทร, หมายเลขโทรศัพท์]
  two_step: [2 ขั้นตอน, สองขั้นตอน, สองปัจจัย]
  leave: [ออกจากระบบ, ปิดบัญชี]
  finished: [ชำระเงินสำเร็จ, สั่งซื้อสำเร็จ, ทำรายการสำเร็จ, โอนเงินสำเร็จ]
be:
  enact: [размясціць, аформіць, зрабіць, пацвердзіць]
  purchase: [заказ, замову, плацёж, аплату]
bg:
  enact: [направи, направете, завърши, завършете, потвърди, потвърдете, потвърждаване, изпрати,
    изврши, потврди]
  purchase: [поръчка, поръчката, плащане, плащането, покупката, плаћање, поруџбину, нарачка]
ca:
  enact: [fer, fes, finalitza, finalitzar, realitza, efectua]
  purchase: [comanda, pagament]
cs:
  enact: [odeslat, odoslať, dokončit, dokončiť, potvrdit, potvrdiť, provést, vykonať, vytvořit,
    vytvoriť]
  purchase: [objednávku, platbu, nákup, převod]
da:
  enact: [afgiv, gennemfør, bekræft, godkend, fuldfør, foretag, bekreft, fullfør, gjennomfør,
    godkjenn, utfør]
  purchase: [ordre, ordren, bestilling, bestillingen, betalingen, køb, kjøp, kjøpet]
el:
  enact: [κάντε, κάνε, ολοκλήρωση, επιβεβαίωση, υποβολή, καταχώρηση, εκτέλεση]
  purchase: [παραγγελία, παραγγελίας, πληρωμής, αγοράς]
fa:
  enact: [انجام, ثبت, تکمیل, تایید]
  purchase: [سفارش, پرداخت]
fi:
  enact: [tee, vahvista, lähetä, viimeistele, suorita, hyväksy]
  purchase: [tilaus, maksu, ostos]
he:
  enact: [בצע, ביצוע, אשר, אישור, השלם, השלמת, שלח]
  purchase: [הזמנה, ההזמנה, תשלום, התשלום, הרכישה]
hr:
  enact: [potvrdi, potvrdite, završi, dovrši, izvrši, pošalji, oddaj, potrdi, potrdite, zaključi,
    izvedi]
  purchase: [narudžbu, plaćanje, kupnju, kupovinu, naročilo, plačilo, nakup]
hu:
  enact: [leadása, elküldése, megerősítése, véglegesítése, jóváhagyása, indítása]
  purchase: [rendelés, megrendelés, fizetés, vásárlás, utalás]
lt:
  enact: [pateikti, sukurti, patvirtinti, atlikti, veikt, apstiprināt, noformēt, esita, vormista,
    kinnita, soorita]
  purchase: [užsakymą, mokėjimą, pasūtījumu, maksājumu, tellimus, makse]
ro:
  enact: [plasează, plasați, finalizează, finalizați, confirmă, confirmați, trimite, trimiteți,
    efectuează, efectuați]
  purchase: [comanda, plata, achiziția]
sv:
  enact: [lägg, slutför, bekräfta, genomför, godkänn, skicka]
  purchase: [beställning, beställningen, betalning, betalningen, köpet]
