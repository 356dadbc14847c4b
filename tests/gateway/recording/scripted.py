"""A phone with windows that the simulator cannot draw, on a clock that the test owns."""

from types import SimpleNamespace

from twisted.internet.defer import Deferred
from twisted.internet.task import Clock, deferLater

from pinky.drivers.android.output.windows import parse_windows
from pinky.drivers.android.watching import testimony
from pinky.drivers.android.watching.witness import AndroidWitness
from pinky.gateway.recording.take import Take
from pinky.model.agents import Scope
from pinky.model.geometry import Rect, Size
from pinky.model.media import Codec, Format, Packet
from pinky.model.phones import App, Snapshot
from pinky.model.tree import Node, Role, Tree
from pinky.policy.guard import Guard
from pinky.policy.redaction.filled import Filled

SIZE = Size(1080, 2400)
ACTIVITY, OVERLAY, KEYBOARD = "BASE_APPLICATION", "APPLICATION_OVERLAY", "INPUT_METHOD"
NOTES, LAUNCHER = "com.example.notes", "com.example.launcher"


def screen(app, text="", role=Role.TEXT, **more):
    node = Node(index=0, parent=None, end=1, role=role, bounds=Rect.of(SIZE), text=text)
    app = App(id=app, name=app, home="springboard" in app)
    return Snapshot(size=SIZE, app=app, tree=Tree(nodes=(node,), size=SIZE), **more)


def windows(*layers):
    """The first has the focus."""
    listed = (
        f"  Window #{place} Window{{w{place} u0 Title}}:\n"
        f"    mOwnerUid=10001 showForAllUsers=false package={owner} appop=NONE\n"
        f"    mAttrs={{(0,0)(fillxfill) ty={kind}\n"
        for place, (owner, kind) in enumerate(layers)
    )
    return parse_windows(
        "WINDOW MANAGER POLICY STATE (dumpsys window policy)\n"
        "    KeyguardServiceDelegate\n      showing=false\n"
        "WINDOW MANAGER DISPLAY CONTENTS (dumpsys window displays)\n"
        "  Display: mDisplayId=0\n    cur=1080x2400\n  mCurrentFocus=Window{w0 u0 Title}\n"
        "WINDOW MANAGER WINDOWS (dumpsys window windows)\n" + "".join(listed)
    )


class Film:
    """The real recorder and witness, between a scripted Android phone and a list for a reel."""

    def __init__(self, *layers, apps=()):
        self.kept, self.cuts, self.in_a_gap = [], [], True
        self.questions = 0  # That the recorder has put to the phone.
        self.list_seconds, self.listing = 0, False  # Of its window lists.
        self._clock, self._layers, self._frames = Clock(), layers, [layers]
        self._clock.advance(100)
        self._companion = SimpleNamespace(running=object())
        self._cast = SimpleNamespace(made_after=0, ask_for_key_frame=lambda: self._send(key=True))
        self._testimony = testimony.Testimony(self._clock, lambda: self._companion.running)
        self._testimony.home = LAUNCHER
        self._lease = SimpleNamespace(
            agent=SimpleNamespace(),
            phone=SimpleNamespace(id="phone"),
            left_open=False,
            calls=0,
            filled=Filled(),
        )
        self.limit_to(*apps)
        self._take = Take(self._parts(), self._lease, self, ())
        self._take.review()
        self._take.show(Format(codec=Codec.H264, size=Size(100, 200)))
        self.wait(4)

    def _parts(self):
        feed = SimpleNamespace(watch=lambda _: SimpleNamespace(leave=lambda: None))
        gear = SimpleNamespace(
            testimony=self._testimony,
            clock=self._clock,
            display=0,
            attendant=self._companion,
            cast=self._cast,
            relay=SimpleNamespace(feed=feed),
        )
        driver = SimpleNamespace(witness=AndroidWitness(gear, self, self))
        return SimpleNamespace(
            clock=self._clock,
            rulebook=SimpleNamespace(guard=Guard()),
            phones=SimpleNamespace(any_driver=lambda _: driver, paused=()),
            takeovers=SimpleNamespace(of=lambda _: None),
            approvals=SimpleNamespace(waiting=()),
        )

    def limit_to(self, *apps):
        self._lease.agent.scope = Scope(apps=apps) if apps else Scope()

    def wait(self, seconds):
        self._clock.pump([0.05] * round(seconds / 0.05))

    def show(self, *layers, hear=()):
        """A window that comes or takes the focus names its app, and one that goes names none."""
        before, self._layers = self._layers, layers
        self._frames.append(layers)
        self._clock.advance(0.01)
        self._send()
        came = [it for it in layers if it not in before or it == layers[0] != before[0]]
        went = set(before) - set(layers)
        if self._companion.running:
            for package in (*hear, *(owner for owner, _ in came), *[""] * bool(went)):
                self._testimony.heard(package)
        self._clock.advance(0.01)

    def play(self, seconds):
        """The picture moves, and no app says so."""
        for _ in range(round(seconds * 5)):
            self.show(*self._layers)
            self.wait(0.2)

    def begin_step(self):
        self._companion.running = self._companion.running or object()
        self._lease.calls = 1
        self._take.stepped(sending=True)

    def end_step(self):
        self._lease.calls = 0
        self._take.stepped(sending=False)

    def read(self, *, with_windows=False):
        """As a step does. Its screenshot lists the windows."""
        if with_windows:
            self._testimony.expect_windows(0)(windows(*self._layers))
        self._testimony.read(screen(self._layers[0][0]), self._clock.seconds())

    def stop_companion(self):
        self._companion.running = None

    def end(self):
        Deferred.fromCoroutine(self._take.end())

    def shows(self, layer):
        return any(layer in each for each in self.kept)

    def _send(self, *, key=False):
        self._cast.made_after = self._clock.seconds()
        data = str(len(self._frames) - 1).ljust(400).encode()
        self._take.show(Packet(data=data, time_us=0, key=key))

    # What the witness asks of the phone.

    async def glimpse(self):
        self.questions += 1
        if self._companion.running:
            self.read()

    async def list_windows(self, display):
        self.questions += 1
        listed, answer = self._testimony.expect_windows(display), windows(*self._layers)
        self.listing = True
        if self.list_seconds:
            await deferLater(self._clock, self.list_seconds)
        self.listing = False
        listed(answer)

    async def learn_labels(self):
        self.questions += 1

    # The reel.

    def add(self, frames, until):
        self.kept += [self._frames[int(each.packet.data)] for each in frames]
        self.in_a_gap = False
        return True

    async def close(self):
        pass

    def cut(self, at, reason):
        self.cuts.append(reason)
        self.in_a_gap = True
