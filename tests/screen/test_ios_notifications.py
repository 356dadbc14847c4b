from pinky.screen import parse_tree


def test_a_long_notification_keeps_the_label_that_names_its_app():
    body = "The doors open at seven tonight and the show begins at eight so please come early"
    frame = 'x="0" y="0" width="390" height="844"'

    tree = parse_tree(
        f'<XCUIElementTypeApplication {frame} bundleId="com.apple.springboard">'
        f'<XCUIElementTypeOther {frame} name="NotificationShortLookView" label="ENCORE, {body}">'
        f'<XCUIElementTypeStaticText {frame} label="{body}"/>'
        "</XCUIElementTypeOther></XCUIElementTypeApplication>".encode()
    )

    assert tree.nodes[1].description == f"ENCORE, {body}"
