# What reads the same in every language: signs, brands and abbreviations.
verb: first
wallet: [apple pay, google pay, gpay, g pay, samsung pay, amazon pay, shop pay, paypal, klarna, venmo,
  cash app pay, afterpay, alipay, wechat pay, paypay, line pay, kakao pay, naver pay, mercado pago,
  sberpay, blik, twint, bizum, mobilepay, vipps, swish]
remove: [=🗑]
send: [=➤, =➢, =➣, =📤]
call: [=📞, =☎]
proceed: [=→, =➔, =➜, =➡, =⮕, =⟶, =↑, =⬆, =✓, =✔, =✅, =↵, =⏎]
agree: [ok, okay]
decline: [×, ✕, ✖, ←]
join: ["&", +, ",", ،, 、]
secret: [pin, mpin, otp, 2fa, cvv, cvc, cvn]
code_sign: [sms]
plain: [email, e-mail, iban, url]
composer: [imessage]
search: [🔍]
