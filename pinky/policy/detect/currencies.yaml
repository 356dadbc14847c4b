# How money is written. A mark in lower case also matches capitalised and in capitals.
# Any Unicode currency sign that is not listed here stands for itself.

# ISO 4217 codes and coin tickers, before or after the number.
codes: >
  AED AFN ALL AMD ANG AOA ARS AUD AWG AZN BAM BBD BDT BGN BHD BIF BMD BND BOB BRL BSD BTN BWP BYN
  BZD CAD CDF CHF CLP CNY COP CRC CUP CVE CZK DJF DKK DOP DZD EGP ERN ETB EUR FJD GBP GEL GHS GIP
  GMD GNF GTQ GYD HKD HNL HTG HUF IDR ILS INR IQD IRR ISK JMD JOD JPY KES KGS KHR KMF KRW KWD KYD
  KZT LAK LBP LKR LRD LSL LYD MAD MDL MGA MKD MMK MNT MOP MRU MUR MVR MWK MXN MYR MZN NAD NGN NIO
  NOK NPR NZD OMR PAB PEN PGK PHP PKR PLN PYG QAR RON RSD RUB RWF SAR SBD SCR SDG SEK SGD SLE SOS
  SRD SSP SYP SZL THB TJS TMT TND TOP TRY TTD TWD TZS UAH UGX USD UYU UZS VES VND VUV WST XAF XCD
  XOF XPF YER ZAR ZMW
  AAVE ADA APT ARB ATOM AVAX BCH BNB BTC BUSD DAI DOGE DOT ETH EURC FDUSD FIL HBAR LINK LTC MATIC
  NEAR PEPE POL PYUSD SHIB SOL SUI TON TRX TUSD UNI USDC USDT WBTC WETH XLM XMR XRP ZEC

# Marks that are also words ("TOP 10"). They count only beside a number with a separator.
doubtful: >
  ALL AMD BAM BOB CUP DOP GEL MAD MOP PEN PHP SOS TOP TRY APT ARB ATOM DOT FIL LINK NEAR POL TON UNI
  R Q K DA SR KD BD RO JD LE Bs Gs р Р

# Currencies with three or more decimals, in which "1,250" can be read in two ways.
fine_grained: >
  BHD JOD KWD LYD OMR TND دينار AAVE ADA APT ARB ATOM AVAX BCH BNB BTC DOGE DOT ETH FIL HBAR LINK LTC
  MATIC NEAR POL SOL SUI TON TRX UNI WBTC WETH XLM XMR XRP ZEC

# Before or after the number. The key is the currency, or the mark itself if several share it.
signs:
  AED: [د.إ, د.إ., Dhs]
  AUD: [A$, AU$]
  BDT: [৳, Tk, Tk.]
  BHD: [د.ب, د.ب., BD]
  BRL: [R$]
  BTC: [₿]
  CAD: [CA$, CDN$]
  CHF: [Fr., SFr.]
  CLP: [CLP$]
  CNY: [CN¥, rmb]
  COP: [COL$, COP$]
  CZK: [kč]
  DOP: [RD$]
  DZD: [د.ج, DA]
  EGP: [ج.م, ج.م., E£, LE, L.E.]
  ETH: [Ξ]
  EUR: [€, eur]
  GBP: [gbp]
  GEL: [₾]
  GHS: [GH₵, ₵]
  HKD: [HK$]
  IDR: [rp, rp.]
  ILS: [₪, NIS]
  INR: [₹, inr]
  JOD: [د.أ, د.ا, JD]
  JPY: [JP¥]
  KES: [KSh, Ksh, KSH]
  KRW: [₩]
  KWD: [د.ك, د.ك., KD]
  KZT: [₸]
  MAD: [د.م, د.م.]
  MXN: [MX$, Mex$]
  MYR: [RM]
  NGN: [₦]
  NZD: [NZ$]
  OMR: [ر.ع, ر.ع., RO]
  PEN: [S/, S/.]
  PHP: [₱]
  PLN: [zł]
  PYG: [₲, Gs, Gs.]
  QAR: [ر.ق, ر.ق.]
  RUB: [₽]
  SAR: [ر.س, ر.س., SR, "\u20c1"]
  SGD: [S$]
  THB: [฿]
  TND: [د.ت, د.ت., DT]
  TRY: [₺, TL]
  TWD: [NT$]
  TZS: [TSh]
  UAH: [₴]
  UGX: [USh]
  USD: [US$, U$S, $US, usd]
  VND: [₫, vnđ, vnd]
  Bs: [Bs, Bs.]
  K: [K]
  Q: [Q]
  R: [R]
  Rs: [rs, rs., रु, रु., रू]
  kr: [kr, kr.]

# Only after the number.
names:
  AMD: [драм]
  BDT: [টাকা]
  BGN: [лв, лв.]
  BRL: [reais]
  BTC: [btc, bitcoin]
  CHF: [franken]
  ETH: [eth]
  EUR: [euro, euros, евро, євро, 欧元, 歐元, ユーロ, 유로, يورو]
  HKD: [港元, 港币, 港幣]
  HUF: [Ft, forint]
  IDR: [rupiah]
  ILS: [ש"ח, ש״ח]
  JPY: [円, yen, 日元, 日圓, 엔]
  KRW: [원, won]
  KZT: [тг, тенге]
  PLN: [złotych, zl]
  RSD: [дин, дин.]
  RUB: [руб, руб., рубль, рубля, рублей, р., р]
  THB: [บาท, baht]
  TRY: [tl, lira]
  UAH: [грн, грн., гривень, гривні]
  USD: [美元, 美金]
  USDC: [usdc]
  USDT: [usdt]
  UZS: [сум, so'm, soʻm, so‘m]
  VND: [đ, đồng]
  CFA: [CFA, FCFA, F CFA]
  DH: [dh, درهم]
  dollars: [dollar, dollars, dólares, долларов, ドル, 달러, دولار]
  lei: [lei]
  pesos: [pesos]
  rupees: [rupees, रुपये, रुपए]
  sats: [sats]
  yuan: [yuan]
  元: [元, 块钱, 圓]
  تومان: [تومان]
  جنيه: [جنيه]
  دينار: [دينار]
  ريال: [ريال, ریال]

# Between the number and its currency: "50k ₫", "3万円".
scales:
  1000: [k, rb, ribu, mil, nghìn, тыс, тыс., 千, 천]
  10000: [万, 萬, 만]
  100000: [lakh, लाख]
  1000000: [jt, juta, tr, triệu, млн]

# Sums this large are news, not prices.
headlines: [m, mn, b, bn, tn, million, billion, trillion, millones, milhões, bilhões, millions,
  milliards, mio, mrd, млрд, crore, cr, 亿, 億, 억]
