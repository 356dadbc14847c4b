# Indonesian, with the Malay words that differ.
verb: first
pay: [bayar, beli, jual, tarik tunai, tarik saldo, tarik dana, isi saldo, isi ulang, setor tunai,
  donasi, lunasi, kirim uang, buat pesanan, konfirmasi pesanan, konfirmasi pembayaran,
  konfirmasi pembelian, selesaikan pembayaran, selesaikan pesanan, pindah wang, tambah nilai,
  buat bayaran, tambah saldo, tambah dana, sumbang, berdonasi, lakukan pembayaran, =derma, membayar]
commit: [pesan sekarang, konfirmasi, ajukan, posting, terbitkan, berlangganan, langganan sekarang,
  booking, tempah, sahkan, langgan, laporkan, lamar, beri suara, publikasikan, setujui]
priced: [pesan, tukar, tukarkan, klaim, sewa, perpanjang, tingkatkan, dapatkan, aktifkan]
wallet: [gopay, shopeepay, ovo, grabpay]
form: [daftar, buat akun, simpan, unggah]
remove: [hapus, buang, kosongkan, blokir, berhenti mengikuti, berhenti berlangganan,
  keluar dari grup, keluar akun, batalkan pesanan, batalkan langganan, padam, log keluar, timpa,
  singkirkan, hapuskan, tinggalkan grup, keluar grup, bersihkan obrolan, bersihkan riwayat,
  alih keluar, sekat]
send: [kirim, kirimkan, hantar]
reply: [balas, bagikan]
call: [panggil, hubungi, panggilan suara, panggilan video]
phone: [telepon]
install: [instal, uninstal, copot pemasangan, bongkar, nyahpasang, copot, pasang aplikasi]
store: [pasang, perbarui, unduh, dapatkan, kemas kini, mutakhirkan]
link: [buka di browser, buka tautan, =situs web]
paste: [tempel, tampal]
proceed: [lanjut, lanjutkan, berikutnya, selanjutnya, selesai, teruskan, seterusnya]
agree: [ya, oke, setuju, izinkan]
decline: [batal, batalkan, tidak, kembali, tutup, nanti, lewati]
warning: [apakah anda yakin, yakin, tidak dapat dibatalkan]
slide: [geser untuk, usap untuk, leret untuk]
harmless: [lihat, tampilkan, tambah, tambahkan, keranjang, troli, ubah, urutkan, terapkan, peta,
  alamat, bagikan, simpan, masuk, mengerti, belanja, beli lagi, pesan lagi, hubungi kami,
  total diskon, total hemat]
tab: [beranda, akun, saya, utama]
place: [riwayat, pengaturan, metode, rincian]
filler: [sekarang, langsung, semua, permanen, tombol]
join: [dan]
negation: [jangan, tidak, belum, cara]
total: [jumlah pembayaran, jumlah bayaran, jumlah keseluruhan, total bayar]
sum: [nominal, amaun]
secret: [kata sandi, sandi, kata laluan, kode verifikasi, kode keamanan, kode akses, nomor kartu,
  nombor kad, kod pengesahan, kode sms, kod keselamatan]
code: [kode]
code_sign: [dikirim, kirim ulang, verifikasi]
plain: [diskon, undangan, kode pos, poskod, nama, nomor hp, nomor telepon, ponsel, alamat, kota,
  catatan, judul, lupa kata sandi]
search: [cari, pencarian, telusuri]
composer: [pesan, komentar, mesej]
trifle: [kata kunci pencarian, pencarian]
