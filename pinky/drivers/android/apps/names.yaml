# Apps whose package id does not say their name, as `Name: [ids]`.
# Any other app is named after the telling words of its id.

# Android and its built-in apps
Android: [android]
Android Auto: [com.google.android.projection.gearhead]
Calculator: [com.android.calculator2, com.sec.android.app.popupcalculator]
Camera: [com.android.camera2, com.google.android.GoogleCamera]
Clock: [com.android.deskclock, com.google.android.deskclock, com.sec.android.app.clockpackage]
Files:
  - com.android.documentsui
  - com.google.android.apps.nbu.files
  - com.google.android.documentsui
  - com.mi.android.globalFileexplorer
  - com.sec.android.app.myfiles
Gallery: [com.android.gallery3d, com.sec.android.gallery3d]
Launcher:
  - com.android.launcher3
  - com.google.android.apps.nexuslauncher
  - com.miui.home
Messages:
  - com.android.messaging
  - com.android.mms
  - com.google.android.apps.messaging
  - com.samsung.android.messaging
Package installer: [com.android.packageinstaller, com.google.android.packageinstaller]
Permissions: [com.android.permissioncontroller, com.google.android.permissioncontroller]
Phone: [com.android.dialer, com.google.android.dialer, com.samsung.android.dialer]
Play Store: [com.android.vending]
Share: [com.android.intentresolver]
System UI: [com.android.systemui]

# Google and Samsung
Galaxy Store: [com.sec.android.app.samsungapps]
Gemini: [com.google.android.apps.bard]
Gmail: [com.google.android.gm]
Google: [com.google.android.googlequicksearchbox]
Google Authenticator: [com.google.android.apps.authenticator2]
Google Chat: [com.google.android.apps.dynamite]
Google Docs: [com.google.android.apps.docs.editors.docs]
Google Drive: [com.google.android.apps.docs]
Google Home: [com.google.android.apps.chromecast.app]
Google Meet: [com.google.android.apps.tachyon]
Google News: [com.google.android.apps.magazines]
Google Play services: [com.google.android.gms]
Google Sheets: [com.google.android.apps.docs.editors.sheets]
Google Slides: [com.google.android.apps.docs.editors.slides]
Samsung Health: [com.sec.android.app.shealth]
Samsung Internet: [com.sec.android.app.sbrowser]
YouTube: [com.google.android.youtube]
YouTube Music: [com.google.android.apps.youtube.music]

# Money
Alipay: [com.eg.android.AlipayGphone]
Bank of America: [com.infonow.bofa]
Binance: [com.binance.dev]
Capital One: [com.konylabs.capitalone]
Cash App: [com.squareup.cash]
Chase: [com.chase.sig.android]
Google Pay: [com.google.android.apps.nbu.paisa.user]
Google Wallet: [com.google.android.apps.walletnfcrel]
Monzo: [co.uk.getmondo]
N26: [de.number26.android]
Nubank: [com.nu.production]
PayPal: [com.paypal.android.p2pmobile]
Paytm: [net.one97.paytm]
Samsung Wallet: [com.samsung.android.spay]
Wells Fargo: [com.wf.wellsfargomobile]
Wise: [com.transferwise.android]

# Talking
Facebook: [com.facebook.katana]
LINE: [jp.naver.line.android]
Messenger: [com.facebook.orca]
Outlook: [com.microsoft.office.outlook]
QQ: [com.tencent.mobileqq]
Reddit: [com.reddit.frontpage]
Signal: [org.thoughtcrime.securesms]
Teams: [com.microsoft.teams]
Telegram: [org.telegram.messenger]
Threads: [com.instagram.barcelona]
WeChat: [com.tencent.mm]
WhatsApp: [com.whatsapp]
WhatsApp Business: [com.whatsapp.w4b]
X: [com.twitter.android]
Zoom: [us.zoom.videomeetings]

# Shopping and travel
Amap: [com.autonavi.minimap]
Amazon: [com.amazon.mShop.android.shopping]
DoorDash: [com.dd.doordash]
Ele.me: [me.ele]
JD: [com.jingdong.app.mall]
Meituan: [com.sankuai.meituan]
Temu: [com.einnovation.temu]
Uber: [com.ubercab]
Uber Eats: [com.ubercab.eats]

# Watching, listening and browsing
Bilibili: [tv.danmaku.bili]
Douyin: [com.ss.android.ugc.aweme]
Edge: [com.microsoft.emmx]
Firefox: [org.mozilla.firefox]
Netflix: [com.netflix.mediaclient]
Prime Video: [com.amazon.avod.thirdpartyclient]
Spotify: [com.spotify.music]
TikTok: [com.ss.android.ugc.trill, com.zhiliaoapp.musically]
Xiaohongshu: [com.xingin.xhs]
