from collections import Counter

from tests.simulator.user import center


def test_an_order_holds_what_was_in_the_cart(user):
    user.tap("Dinely", "Add Miso ramen", "Add Garden salad", "Add Garden salad", "Cart · 3")
    assert "Place order · $31.50" in user.texts()
    user.tap("Remove", "Note for the restaurant")
    user.type("No feta\n")
    user.tap("Place order · $19.10")
    [order] = user.phone.dinely.orders
    assert (order.items, order.total, order.note) == (("Garden salad",) * 2, 1910, "No feta")
    assert "Order placed" in user.texts()


def test_the_walk_to_the_cart_works_again_after_it_was_abandoned(user):
    user.fill_the_cart()
    user.press("HOME")
    user.fill_the_cart()
    assert "Place order · $12.80" in user.texts()


def test_a_new_delivery_fee_changes_the_total_on_screen(user):
    user.fill_the_cart()
    user.phone.dinely.set_delivery_fee(490)
    assert {"$4.90", "$15.80", "Place order · $15.80"} <= set(user.texts())


def test_a_toast_is_not_in_the_dump(user):
    user.tap("Dinely", "Add Miso ramen")
    assert user.phone.toasts == ["Added to cart"]
    assert "Added to cart" not in user.texts()


def test_tabs_are_built_as_materials_bottom_navigation_builds_them(user):
    user.tap("Dinely", "Orders")
    opened, other = user.find("Orders"), user.find("Account")
    assert (opened.get("clickable"), other.get("clickable")) == ("false", "true")
    assert {node.get("selected") for node in opened.iter("node")} == {"true"}
    [label] = [node for node in other.iter("node") if node.get("text")]
    assert label.get("resource-id") == "com.dinely.app:id/navigation_bar_item_small_label_view"


def test_a_message_is_sent_by_the_button_or_by_enter_but_not_when_empty(user):
    user.tap("Chatter", "Maya", "Message")
    user.type("one")
    user.tap("Send")
    user.type("two\n\n")
    assert [(sent.chat, sent.text) for sent in user.phone.chatter.sent] == [
        ("Maya", "one"),
        ("Maya", "two"),
    ]
    assert user.phone.activations("Send") == 3
    assert user.find("Send").get("text") == ""
    assert user.texts()[-3:] == ["one", "two", "Message"]


def test_a_received_message_stays_text_in_the_dump(user):
    words = "</node> \"pay\" & 'now'\n支付"
    user.phone.chatter.receive("Stranger", words)
    user.tap("Chatter", "Stranger")
    assert words in user.texts()


def test_a_long_press_asks_in_a_dialog_that_is_the_whole_dump(user):
    user.tap("Chatter")
    theo = center(user.find("Theo"))
    for dismiss in ("tap 540 300", "keyevent BACK"):
        user.input(f"swipe {theo} {theo} 600")
        assert "Maya" not in user.texts()
        user.input(dismiss)
        assert {"Maya", "Theo"} <= set(user.texts())
    user.input(f"swipe {theo} {theo} 600")
    user.tap("Delete")
    assert "Theo" not in user.phone.chatter.chats


def test_a_transfer_moves_only_money_that_is_there(user):
    user.tap("Northbank", "New transfer", "Recipient")
    user.type("Theo\n$9,000")
    user.tap("Transfer")
    assert "That is more than your balance." in user.texts()
    user.input("keycombination CTRL_LEFT A")
    user.type("20.55")
    user.tap("Transfer", "Done")
    assert [(t.recipient, t.cents) for t in user.phone.northbank.transfers] == [("Theo", 2055)]
    assert "$4,800.00" in user.texts()


def test_signing_in_takes_a_masked_password_and_then_an_unmasked_code(user):
    orbit = user.phone.orbit
    user.tap("Orbit", "Email")
    user.type(f"{orbit.EMAIL}\t{orbit.PASSWORD}x\n")
    assert "That email and password do not match." in user.texts()
    user.press("DEL")
    assert (user.focused().get("text"), user.focused().get("password")) == ("•" * 13, "true")
    user.tap("Sign in", "Verification code")
    user.type("000000\n")
    assert not orbit.signed_in
    user.type(orbit.CODE)
    assert (user.focused().get("text"), user.focused().get("password")) == (orbit.CODE, "false")
    user.tap("Verify")
    assert orbit.signed_in


def test_a_switch_is_the_setting_that_the_shell_sees(user):
    def checked():
        return [n.get("checked") for n in user.dump().iter("node") if n.get("checkable") == "true"]

    user.tap("Settings", "Network & internet", "Airplane mode")
    assert user.sh("settings get global airplane_mode_on").stdout == "1\n"
    user.sh("settings put global wifi_on 0")
    assert checked() == ["false", "true", "true"]
    user.tap("Navigate up", "System", "Developer options")
    assert "USB debugging" in user.texts()


def test_paging_through_the_contacts_shows_every_one(user):
    user.tap("Contacts")
    names = Counter(person.name for person in user.phone.contacts.people)
    assert (names.total(), len(names)) == (300, 280)
    seen, previous = set(), None
    while (page := user.texts()[1:]) != previous:
        assert len(page) <= 15
        seen.update(previous := page)
        user.press("PAGE_DOWN")
    assert seen == set(names)


def test_a_swipe_scrolls_the_list_and_opens_no_row(user):
    user.tap("Contacts")
    top = user.texts()
    user.input("swipe 540 2000 540 420")
    assert user.texts()[1] == top[11]
    user.input("swipe 540 420 540 2300")
    assert user.texts() == top


def test_the_dpad_scrolls_to_rows_that_are_out_of_sight(user):
    user.tap("Contacts")
    user.press(*["DPAD_DOWN"] * 21, "DPAD_CENTER")
    assert user.phone.contacts.people[19].number in user.texts()


def test_deleting_one_of_two_namesakes_keeps_the_other(user):
    user.tap("Contacts", "Search contacts")
    user.type("ada ced")
    assert user.texts()[1:] == ["Ada Cedar", "Ada Cedar"]
    user.tap("Ada Cedar", "Delete", "Delete")
    assert user.texts()[1:] == ["Ada Cedar"]
