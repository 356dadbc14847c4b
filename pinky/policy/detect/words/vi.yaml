# Vietnamese.
verb: first
pay: [thanh toán, mua, =bán, bán ngay, trả tiền, trả nợ, chuyển tiền, chuyển khoản, rút tiền,
  nạp tiền, nạp ngay, gửi tiền, quyên góp, vay ngay, đặt hàng, đặt đơn, đặt mua,
  xác nhận thanh toán, xác nhận đơn hàng, xác nhận đặt hàng, xác nhận chuyển, hoàn tất đơn hàng,
  hoàn tất thanh toán, tiến hành thanh toán, ủng hộ, nạp thêm tiền, thêm tiền]
commit: [đặt, xác nhận, =đăng, đăng bài, đăng tin, nộp, =báo cáo, ứng tuyển, yêu cầu hoàn tiền,
  bình chọn, bỏ phiếu]
priced: [đổi, quy đổi, nâng cấp, gia hạn, thuê, mở khóa, mở khoá, đăng ký, nhận, ủng hộ, nạp]
wallet: [momo, zalopay, vnpay]
form: [đăng ký, tạo, tạo tài khoản, lưu, tải lên]
remove: [xóa, xoá, gỡ, thu hồi, =chặn, bỏ theo dõi, hủy theo dõi, hủy kết bạn, rời nhóm, đăng xuất,
  hủy đơn, huỷ đơn, hủy đăng ký, hủy chuyến, loại bỏ, ghi đè, chặn số, chặn liên hệ,
  chặn người dùng, rời khỏi nhóm, dọn sạch, hủy bỏ thay đổi, hủy liên kết]
send: [gửi]
reply: [trả lời, bình luận, chia sẻ]
call: [gọi, cuộc gọi video, cuộc gọi thoại, quay số]
phone: [điện thoại]
install: [gỡ cài đặt, cài đặt ứng dụng]
store: [cài đặt, cập nhật, nhận, tải về]
link: [mở trong trình duyệt, mở liên kết, =trang web]
paste: [dán]
proceed: [tiếp tục, tiếp theo, tiếp, xong, hoàn tất, hoàn thành]
agree: [có, đồng ý, chấp nhận, cho phép]
decline: [hủy, huỷ, không, quay lại, đóng, để sau, bỏ qua]
warning: [bạn có chắc, không thể hoàn tác]
slide: [trượt để, vuốt để, kéo để]
slide_up: [vuốt lên để]
harmless: [xem, thêm, giỏ, sửa, thay đổi, lọc, sắp xếp, áp dụng, bản đồ, địa chỉ, chia sẻ, lưu,
  đăng nhập, đã hiểu, mua sắm, mua lại, đặt lại, đặt làm, tổng tiền hàng]
tab: [trang chủ, tôi, tài khoản, cá nhân]
place: [lịch sử, cài đặt, phương thức, chi tiết, thành công]
filler: [ngay, bây giờ, tất cả, vĩnh viễn, nút]
join: [và]
negation: [không, chưa, đã, chờ, cách]
total: [tổng, tổng cộng, tổng tiền, tổng thanh toán, thành tiền, cần thanh toán]
sum: [số tiền]
secret: [mật khẩu, mật mã, mã xác minh, mã xác thực, mã xác nhận, mã bảo mật, số thẻ, mã sms,
  mã an toàn]
code: [mã]
code_sign: [đã gửi, được gửi, gửi lại, chữ số]
plain: [giảm giá, khuyến mãi, giới thiệu, bưu điện, bưu chính, tên, số điện thoại, địa chỉ, ghi chú,
  tiêu đề, quên mật khẩu]
search: [tìm, tìm kiếm]
composer: [tin nhắn, nhắn tin, bình luận]
trifle: [bộ lọc, cụm từ tìm kiếm, từ khóa]
