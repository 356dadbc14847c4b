"""Times what the gateway does with one screen: python -m tests.benchmarks.guard

docs/performance.md has the method and the figures.
"""

from collections import defaultdict
from random import Random
from statistics import median
from time import process_time

from pinky.model.agents import Scope
from pinky.model.geometry import Scale
from pinky.model.inputs import Tap
from pinky.model.phones import Phone, PhoneState, Snapshot
from pinky.model.verdicts import Move, Question
from pinky.policy.detect import effect_of, total_on
from pinky.policy.guard import Guard
from pinky.policy.redaction import redact, shows_other_apps, shows_pinky
from pinky.screen import Refs, lay_out, parse_tree, render, unread_areas
from tests.benchmarks.shop import PAY_BUTTON, cart
from tests.benchmarks.tables import table
from tests.support.trees import DINELY, SIZE

SMALL, LARGE = 300, 3000
PHONE = Phone(id="", name="", platform="", backend="", state=PhoneState.READY)
ROUNDS = 21
SMALL_IN_A_ROUND = 5


def handle(dump):
    """Do the work, and name each stage as it ends."""
    tree = parse_tree(dump)
    snapshot = Snapshot(size=SIZE, app=DINELY, tree=tree)
    yield "parse"
    unread_areas(snapshot)
    yield "find areas for OCR"
    Guard().app_barrier(DINELY, Scope())
    shows_pinky(tree, ["nas.local:7466"])
    shows_other_apps(snapshot)
    shown = redact(snapshot, mask_codes=True).snapshot
    yield "redact"
    total = total_on(tree, SIZE)
    effect = effect_of(Tap(PAY_BUTTON), snapshot, earlier_total=total)
    question = Question(
        at=0, phone=PHONE, app=DINELY, move=Move.TOUCH, effect=effect, scope=Scope()
    )
    verdict = Guard().weigh(question)
    yield "judge"
    screen = lay_out(shown, Refs(), Scale.fitting(SIZE))
    yield "lay out"
    render(screen)
    yield "render"
    assert verdict.rule == "Payments"
    assert effect.amount == total is not None


def measure(dump, times):
    began = last = process_time()
    for stage in handle(dump):
        now = process_time()
        times[stage].append(now - last)
        last = now
    times["all"].append(process_time() - began)


def main():
    random = Random(0)
    times = {nodes: defaultdict(list) for nodes in (SMALL, LARGE)}
    for nodes in times:  # Also loads the word files.
        assert len(parse_tree(cart(nodes, random)).nodes) == nodes
        measure(cart(nodes, random), defaultdict(list))
    for _ in range(ROUNDS):  # In turns, so that a busy spell slows both sizes.
        for nodes in [SMALL] * SMALL_IN_A_ROUND + [LARGE]:
            measure(cart(nodes, random), times[nodes])

    medians = {stage: [median(it[stage]) for it in times.values()] for stage in times[SMALL]}
    small, large = medians["all"]
    table(
        ("Milliseconds of CPU", f"{SMALL} nodes", f"{LARGE:,} nodes"),
        *(
            (stage[0].upper() + stage[1:], *(f"{1000 * it:.1f}" for it in both))
            for stage, both in medians.items()
        ),
        ("As a multiple of the smaller", "", f"{large / small:.1f}"),
    )


if __name__ == "__main__":
    main()
