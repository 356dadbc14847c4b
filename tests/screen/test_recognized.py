from attrs import evolve

from pinky.model.geometry import Rect, Size
from pinky.model.phones import App, Snapshot
from pinky.model.tree import Node, Role, Tree
from pinky.screen.recognized import Line, with_lines

SIZE = Size(1000, 2000)
ROW = Rect(100, 500, 400, 560)


def screen(text="", bounds=ROW):
    node = Node(index=0, parent=None, end=1, role=Role.TEXT, bounds=bounds, text=text)
    tree = Tree(nodes=(node,), size=SIZE)
    return Snapshot(size=SIZE, app=App(id="org.example.game", name="Game"), tree=tree)


def texts(snapshot):
    return [node.text for node in snapshot.tree.nodes if node.ocr]


def test_a_line_becomes_a_window_of_the_app_after_the_trees_own():
    own, line = with_lines(screen(), [Line(ROW, "Play")]).tree.nodes
    assert own == screen().tree.nodes[0]
    assert line == evolve(own, index=1, end=2, text="Play", package="org.example.game", ocr=True)


def test_lines_come_in_reading_order_though_a_row_is_uneven():
    lines = [
        Line(Rect(0, 200, 90, 250), "Pay"),
        Line(Rect(500, 90, 600, 150), "$6"),
        Line(Rect(0, 104, 90, 150), "Total"),
    ]
    assert texts(with_lines(screen(), lines)) == ["Total", "$6", "Pay"]


def test_what_the_tree_says_in_that_place_is_not_repeated():
    assert texts(with_lines(screen("Pay now"), [Line(ROW, "PAY NOW")])) == []


def test_the_same_words_elsewhere_are_kept():
    assert texts(with_lines(screen("Pay"), [Line(Rect(100, 900, 400, 960), "Pay")])) == ["Pay"]


def test_other_words_in_that_place_are_kept():
    assert texts(with_lines(screen("Payment"), [Line(ROW, "Pay")])) == ["Pay"]


def test_an_unread_line_is_illegible_and_no_node():
    assert with_lines(screen(), [Line(ROW, "")]) == evolve(screen(), illegible=(ROW,))


def test_only_a_text_that_fits_an_unread_line_accounts_for_it():
    assert with_lines(screen("결제"), [Line(ROW, "")]).illegible == ()
    assert with_lines(screen("Game", Rect.of(SIZE)), [Line(ROW, "")]).illegible == (ROW,)
