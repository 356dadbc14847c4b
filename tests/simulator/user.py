"""Works a phone through its shell alone, with no wire in between."""

import re
import shlex
from xml.etree import ElementTree

from attrs import frozen
from twisted.internet.defer import Deferred

from pinky.simulator.shell.interpreter import run
from pinky.simulator.shell.process import Session


@frozen
class Output:
    status: int
    stdout: str
    stderr: str = ""


def parse_dump(output):
    xml, _, _ = output.partition("UI hierchary")
    return ElementTree.fromstring(xml)


def find(tree, label):
    return next(n for n in tree.iter("node") if label in (n.get("text"), n.get("content-desc")))


def bounds(node):
    return tuple(map(int, re.findall(r"\d+", node.get("bounds"))))


def center(node):
    left, top, right, bottom = bounds(node)
    return f"{(left + right) // 2} {(top + bottom) // 2}"


class User:
    def __init__(self, phone):
        self.phone = phone

    def sh(self, line, terminal=True):
        stdout, stderr, results = bytearray(), bytearray(), []
        session = Session(stdout=stdout.extend, stderr=stderr.extend, terminal=terminal)
        Deferred.fromCoroutine(run(self.phone, line, session)).addBoth(results.append)
        for _ in range(100):
            if not results:
                self.phone.reactor.advance(0.1)
        [status] = results
        assert isinstance(status, int), status
        return Output(status, stdout.decode(), stderr.decode())

    def dump(self):
        return parse_dump(self.sh("uiautomator dump /dev/tty").stdout)

    def find(self, label):
        return find(self.dump(), label)

    def texts(self):
        return [node.get("text") for node in self.dump().iter("node") if node.get("text")]

    def focused(self):
        return next((n for n in self.dump().iter("node") if n.get("focused") == "true"), None)

    def tap(self, *labels):
        for label in labels:
            self.input(f"tap {center(self.find(label))}")

    def type(self, text):
        self.input(f"text {shlex.quote(text)}")

    def press(self, *keys):
        self.input(f"keyevent {' '.join(keys)}")

    def input(self, arguments):
        assert self.sh(f"input {arguments}") == Output(0, "")

    def fill_the_cart(self):
        self.phone.open("com.dinely.app")
        self.tap("Orders", "Reorder · Chicken rice bowl", "Cart · 1")
