verb: first
pay: [pay, buy, purchase, sell, repay, borrow, withdraw, donate, prepay, =swap, =trade, =stake,
  =unstake, transfer, =deposit, =invest, =remit, top up, =recharge, cash out, add money, add funds,
  add cash, send money, send payment, send tip, send gift, place order, place your order,
  place my order, place the order, place delivery order, place pickup order, place bid, place bet,
  place trade, submit order, submit payment, submit bid, confirm order, confirm your order,
  confirm payment, confirm purchase, confirm transfer, confirm swap, confirm trade, confirm bid,
  confirm withdrawal, confirm deposit, confirm transaction, complete order, complete your order,
  complete payment, complete purchase, complete your purchase, complete checkout, finish order,
  make payment, make a payment, authorize payment, authorise payment, approve payment,
  retry payment, process payment, pre-order, preorder, 1-click buy, 1-tap buy, one-click buy,
  buy now, payout, pay out, add credit, add credits, add balance, load money, load funds,
  reload card, send coins, send funds, send crypto, send bitcoin, make a donation, make transfer,
  make a transfer, complete transfer, complete transaction, finish payment, settle up]
commit: [=order, order now, checkout, check out now, =check out, book, reserve, confirm, submit,
  =post, post comment, post review, post reply, post ad, publish, subscribe, =tweet, =repost,
  =retweet, complete booking, complete reservation, request to book, instant book, request ride,
  =approve, =authorize, =authorise, =finalize, =finalise, accept offer, make offer, apply now,
  sign contract, sign transaction, share now, change password, update password, start subscription,
  start membership, start trial, start free trial, start my free trial, start your free trial,
  =report, report user, report spam, report post, report group, report abuse, =rsvp, share to story,
  add to story, share to feed, go live, list item, list it, accept request, request refund,
  request a refund, request return, accept invitation, accept invite, accept quote, accept job,
  =vote, submit vote, cast vote, request pickup, request a ride, find a driver, file a claim,
  e-sign]
priced: [convert, exchange, redeem, claim, upgrade, unlock, rent, hire, renew, extend, join, enroll,
  enrol, get, request, bid, bet, tip, give, contribute, boost, promote, charge,
  activate, order, deposit, invest, swap, trade, stake, recharge, try free, try for free]
form: [sign up, signup, register, create, create account, create my account, save, save changes,
  update, reset password, upload, invite]
remove: [delete, remove, =bin, =trash, erase, discard, wipe, destroy, deactivate, unsubscribe,
  unfollow, unfriend, unlink, revoke, disband, =block, block user, block contact, block number,
  =leave, leave group, leave channel, leave chat, exit group, move to trash, move to bin,
  empty trash, empty bin, clear history, clear chat, clear data, clear storage, clear all data,
  clear messages, clear conversation, clear browsing data, clear search history, close account,
  cancel order, cancel booking, cancel reservation, cancel subscription, cancel membership,
  cancel ride, cancel trip, cancel plan, factory reset, reset all, reset phone, log out, logout,
  sign out, clear all downloads, clear downloads, clear call log, clear all history,
  clear all chats, overwrite, block numbers, block account, block caller, block sender,
  empty recycle bin, empty the recycle bin, empty the trash, empty folder, empty wallet, empty cart,
  purge, unsend, =kick, ban user, log off, clear recents, clear all messages]
send: [send, =resend, schedule send]
reply: [reply, comment, post, share]
call: [call, dial, =redial, voice call, video call, audio call, phone call, group call, start call,
  start video call, start voice call, emergency call, place call, facetime, dial number]
phone: [phone, telephone]
install: [install, uninstall, reinstall, delete app]
store: [get, update, update all, download, redownload]
link: [open in browser, open in chrome, open in safari, open link, open website, visit website,
  visit site, view in browser, =website]
paste: [paste, paste as plain text, autofill]
proceed: [continue, next, proceed, done, finish, complete, go, start, return, enter]
agree: ["yes", agree, accept, allow, sure]
decline: [cancel, "no", not now, no thanks, later, maybe later, back, go back, close, dismiss, skip, keep,
  decline, deny, navigate up]
warning: [are you sure, cannot be undone, can't be undone, irreversible, will be deleted,
  will be removed, will be lost, will be charged]
slide: [slide to, swipe to, drag to, slide right to, swipe right to]
slide_up: [swipe up to, slide up to]
harmless: [new, view, see, show, add, added, cart, basket, bag, trolley, wishlist, reorder,
  buy again, order again, buy it again, browse, shopping, explore, learn, more, edit, change,
  filter, filters, sort, results, track, map, directions, share, save, apply, coupon, coupons,
  offers, address, select size, select room, select rooms, select seats, select date, select dates,
  availability, customize, customise, chat, message, contact, write, review, reviews, rate, log in,
  login, sign in, got it, open, menu, notify me, sold out, restore, restore purchase,
  restore purchases, terms, privacy, receipt, retry, try again, refresh, reset, send a message,
  send feedback, send to device, call to action, item total, items total, sub total, total savings,
  total saved, total discount, total tax, total balance, total assets, total spent, total earnings,
  total before tax, best buy, buy 1 get, buy one get, buy 2 get, pay attention, choose room,
  choose your room, choose a room, choose seats, choose dates, select a room, select your room,
  call for, watch, play, listen, read, preview, export, save draft, save as draft, expand, collapse]
tab: [home, me, profile, account, discover, feed, contacts, chats, inbox, tab, activity]
place: [history, settings, setting, method, methods, options, details, status, summary, log, logs, list,
  management, preferences, help, info, information, limit, limits, policy, protection, guide, date,
  number, id, forwarding, waiting, blocking, center, centre, queue, confirmation]
filler: [now, it, this, all, please, i, want to, "yes", tap to, click to, press to, hold to,
  press and hold to, double tap to, continue to, proceed to, go to, securely, secure, instantly,
  permanently, forever, anyway, today, for, only, item, items, selected, button, my, your, the]
join: [and, then]
negation: [don't, do not, not, never, cannot, can't, how to]
total: [total, order total, cart total, to pay, you pay, you'll pay, you will pay, amount due, balance due, due today, due now,
  payable, payment amount, order amount, final price, final amount]
sum: [amount, how much, you send]
secret: [password, passcode, passphrase, pass code, verification code, security code, one-time code,
  one time password, authentication code, confirmation code, login code, sign-in code, access code,
  sms code, digit code, backup code, recovery code, recovery phrase, seed phrase, secret phrase,
  private key, secret key, card number, card no, credit card, debit card, card verification,
  two-step verification, 2-step verification, two-factor authentication]
code: [code]
code_sign: [sent, texted, resend, verify, verification, digit, digits, authenticator, two-factor,
  two-step, 2-step]
plain: [coupon, promo, promotion, promotional, voucher, discount, gift code, referral, invite,
  invitation, postal, postcode, post code, zip, pincode, area code, country code, sort code,
  swift code, country, city, street, address, name, username, user name, phone, mobile, note, notes,
  instructions, subject, title, forgot password, forgot your password, reset your password,
  password hint]
search: [search, find, what are you looking for, where to, type to search, enter search]
composer: [message, reply, comment, chat, say something, ask anything, what's on your mind,
  what's happening]
trifle: [filter, filters, search term, search text, search query]
