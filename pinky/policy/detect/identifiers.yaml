# Words in resource ids, accessibility identifiers and SF Symbol names, split at _ . - and capitals.
verb: first
pay: [pay, paynow, buy, buynow, purchase, sell, repay, withdraw, =transfer, =deposit, donate, topup,
  top up, recharge, place order, placeorder, submit order, submitorder, confirm order, commit order,
  create order, confirm payment, make payment, submit payment, complete payment, send money, gopay,
  topay, one click, quickpay, place bid, place bet]
commit: [confirm, submit, checkout, check out, =book, book now, booknow, reserve, =post, publish,
  subscribe, order now, =commit, settle, =tweet, request ride]
remove: [delete, =del, remove, trash, =bin, erase, discard, unfollow, unsubscribe, logout, log out,
  signout, sign out, clear history]
send: [send, paperplane, paper plane, arrow up message, arrow up circle, sendbtn, btnsend, sendbutton]
call: [call, =dial, dial number, dial call, voicecall, videocall, callbtn, btncall, phone fill, phone circle,
  phone arrow up right]
phone: [=phone, =tel]
install: [install, uninstall]
paste: [paste]
proceed: [next, continue, proceed, done, arrow right, arrow forward, arrow up, checkmark]
agree: [ok, yes, positive, sure, accept]
decline: [cancel, close, dismiss, back, negative, xmark, skip, chevron left, chevron backward,
  navigate up]
tab: [tab, tabs, tabbar, nav, navigation, home]
place: [status, state, method, methods, type, mode, way, channel, history, record, records, log, logs,
  list, detail, details, info, setting, settings, option, options, title, header, hint, tip, tips,
  desc, description, label, badge, tag, count, num, time, date, error, failed, fail, progress,
  result, success, summary, entry, manage, logo, banner, end, avatar, name, to action]
harmless: [more, menu, overflow, share, like, favorite, favourite, fav, heart, star, bookmark,
  wishlist, cart, basket, bag, add, plus, minus, increase, decrease, increment, decrement, edit,
  filter, sort, help, expand, collapse, play, pause, mic, microphone, voice, audio, emoji, emoticon,
  expression, sticker, gif, attach, attachment, camera, photo, picture, pic, gallery, thumbnail,
  clear, backspace, delete left, delete backward, refresh, profile, scan, location, map, copy,
  keyboard, ellipsis, magnifyingglass, gear, gearshape, notification, notifications, bell]
filler: [btn, bt, button, buttons, b, ib, ibtn, iv, img, image, imageview, icon, ic, tv, txt, text,
  textview, view, v, ll, rl, fl, cl, layout, container, wrapper, root, action, fab, cta, primary,
  main, bottom, bar, footer, now, go, to, do, test, id, fill, circle, square, bg, and, slide, swipe,
  slider, item]
total: [total]
sum: [amount, money, sum]
secret: [password, passwd, pwd, pass word, passcode, passphrase, pin, mpin, otp, totp, cvv, cvc, cvn,
  csc, security code, verification code, verify code, verifycode, vcode, sms code, smscode, auth code,
  check code, confirmation code, one time code, two factor, mfa, card number, cardnumber, card num,
  card no, cc number, ccnumber, credit card number, mnemonic, seed phrase, private key]
code: [code]
plain: [coupon, promo, voucher, discount, referral, invite, invitation, postal, postcode, zip, zipcode,
  pincode, pin code, country, area code, email, mail, username, user name, account, mobile, phone,
  address, city, first name, last name, full name, holder, note, notes, remark, subject, url]
search: [search, searchbar, searchbox, searchview, query, keyword, keywords]
composer: [message, msg, chat, compose, composer, comment, reply]
