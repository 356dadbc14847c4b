"""What is hidden reaches no output of a whole gateway."""

import base64
import json
from io import BytesIO

import pytest
from PIL import Image, ImageChops
from twisted.logger import eventAsText, globalLogPublisher

from pinky.policy.redaction.own_page import MARKER
from pinky.simulator import SimulatedPhone
from pinky.simulator.apps.browser import WebButton
from pinky.simulator.ui.state import TextField
from tests.support.gateway import eventually
from tests.support.loop import as_future, reactor

pytestmark = pytest.mark.aio

SECRET, DECOY = "482913", "705166"
BANK = "com.northbank.mobile"


class Outputs:
    """Everything that leaves the gateway or stays in its folder."""

    def __init__(self, gateway):
        self._gateway = gateway
        self.texts = []
        self.images = {}

    def log(self, event):
        self.texts.append(eventAsText(event))

    async def observe(self, agent):
        result = await agent.client.call_tool("phone_observe", {"screenshot": True})
        text, *images = result.content
        agent.transcript += text.text + "\n"
        self.texts.append(result.model_dump_json(exclude={"content"}))
        for image in images:
            self.images["agent"] = decoded(image.data)
        return text.text

    async def last_picture_is_stored(self):
        """A step answers first."""
        return "after" in (await self._gateway.owner.steps())[-1]["screenshots"]

    async def collect(self, agent):
        owner = self._gateway.owner
        steps = await owner.steps()
        for number, step in enumerate(steps):
            for moment in step["screenshots"]:
                stored = await owner.call("history.screenshot", step=step["id"], moment=moment)
                self.images[number, moment] = decoded(stored["data"])
        self.texts += [agent.transcript, json.dumps([steps, owner.events])]
        files = (path for path in self._gateway.home.path.rglob("*") if path.is_file())
        self.texts += [path.read_bytes().decode("latin-1") for path in files]

    def hold(self, words):
        return any(words in text for text in self.texts)


@pytest.fixture
def outputs(gateway):
    outputs = Outputs(gateway)
    globalLogPublisher.addObserver(outputs.log)
    yield outputs
    globalLogPublisher.removeObserver(outputs.log)


def decoded(data):
    return Image.open(BytesIO(base64.b64decode(data))).convert("L")


async def screen_of(phone):
    return Image.open(BytesIO(await as_future(phone.screenshot()))).convert("L")


async def plant(stage, phone):
    """Stage the secret. Return where it is drawn: where a phone with a decoy looks different."""
    other = SimulatedPhone(reactor)
    stage(phone, SECRET)
    stage(other, DECOY)
    screen = await screen_of(phone)
    box = ImageChops.difference(screen, await screen_of(other)).getbbox()
    place = [edge / screen.height for edge in box]
    assert not blank(screen, place)
    return place


def blank(image, place):
    darkest, lightest = image.crop([round(edge * image.height) for edge in place]).getextrema()
    return lightest - darkest < 24  # What lossy encoding may add.


async def connect(agent):
    assert (await agent.call("phone_connect", task="A test")).startswith("settled")


def code_in_a_chat(phone, secret):
    phone.chatter.receive("Orbit", f"Your Orbit code is {secret}.")
    phone.chatter.show("Orbit")


def code_in_the_shade(phone, secret):
    phone.receive_message("Orbit", f"{secret} is your verification code")
    phone.shade.open()


def code_on_a_page(phone, secret):
    phone.browser.show("mail.example", "Mail", "Sign in", "Your verification code", secret)


def code_in_a_field(phone, secret):
    phone.browser.show("orbit.example", "Orbit", "Hi", TextField("Verification code", text=secret))


def code_in_recents(phone, secret):
    code_in_a_chat(phone, secret)
    phone.screen.overview()


def bank_in_the_shade(phone, secret):
    phone.notify(BANK, "Salary", f"Reference {secret}")
    phone.shade.open()


def bank_collapsed_in_the_shade(phone, secret):
    phone.notify(BANK, "Salary", f"Reference {secret}")
    phone.notify(phone.dinely.package, "Lunch", "On its way")
    phone.shade.open()


def bank_in_a_banner(phone, secret):
    phone.open(phone.dinely.package)
    phone.notify(BANK, "Salary", f"Reference {secret}", heads_up=True)


def bank_in_recents(phone, secret):
    phone.northbank.balance = int(secret)
    phone.open(BANK)
    phone.screen.overview()


def pinky_in_the_shade(phone, secret):
    phone.notify(phone.browser.package, "Pinky needs you", f"Request {secret}")
    phone.shade.open()


STAGES = [
    code_in_a_chat,
    code_in_the_shade,
    code_on_a_page,
    code_in_a_field,
    code_in_recents,
    bank_in_the_shade,
    bank_collapsed_in_the_shade,
    bank_in_a_banner,
    bank_in_recents,
    pinky_in_the_shade,
]


@pytest.mark.parametrize("stage", STAGES)
async def test_a_secret_on_the_screen_is_in_no_text_and_no_picture(gateway, phone, outputs, stage):
    place = await plant(stage, phone)
    async with gateway.agent() as agent:
        await connect(agent)
        await outputs.observe(agent)
        assert (await agent.call("phone_tap", ref=9999)).startswith(("not_found", "stale"))
        assert (await agent.call("phone_key", key="home")).startswith("settled")
        await eventually(outputs.last_picture_is_stored)
        await outputs.collect(agent)

    assert not outputs.hold(SECRET)
    assert not outputs.hold("Salary")
    assert blank(outputs.images["agent"], place)
    stored = [image for key, image in outputs.images.items() if key[1] == "before"]
    assert stored
    assert all(blank(image, place) for image in stored)


@pytest.mark.parametrize("stage", [code_in_a_chat, code_in_the_shade])
async def test_the_same_code_shows_once_the_person_turns_masking_off(
    gateway, phone, outputs, stage
):
    await gateway.owner.call("policy.set", mask_codes=False)
    place = await plant(stage, phone)
    async with gateway.agent() as agent:
        await connect(agent)
        assert SECRET in await outputs.observe(agent)

    assert not blank(outputs.images["agent"], place)


async def test_a_notification_shows_only_to_an_agent_whose_scope_has_its_app(gateway, phone):
    phone.notify(phone.chatter.package, "Maya", f"Reference {SECRET}")
    phone.shade.open()
    seen = {}
    for scope in ("everything", "Dinely"):
        async with gateway.agent(scope, name=scope) as agent:
            await connect(agent)
            await agent.call("phone_observe")
            await agent.call("phone_release")
            seen[scope] = agent.transcript

    assert SECRET in seen["everything"]
    assert SECRET not in seen["Dinely"]
    assert "Maya" not in seen["Dinely"]


@pytest.mark.parametrize("stage", [bank_in_the_shade, bank_in_recents])
async def test_a_hidden_element_names_no_app_and_takes_no_tap(gateway, phone, outputs, stage):
    stage(phone, SECRET)
    async with gateway.agent() as agent:
        await connect(agent)
        await outputs.observe(agent)
        refused = await agent.tap("hidden")
        await outputs.collect(agent)

    assert refused.startswith("blocked_by_policy")
    assert phone.touches == []
    assert "northbank" not in agent.transcript.lower()
    assert "northbank" not in json.dumps(await gateway.owner.steps()).lower()


async def test_a_code_that_arrives_is_masked_in_the_diff(gateway, phone):
    phone.chatter.show("Maya")
    async with gateway.agent() as agent:
        await connect(agent)
        await agent.call("phone_observe")
        phone.chatter.receive("Maya", f"The door code is {SECRET}, order {DECOY}")
        diff = await agent.tap("Message")

    assert f'"The door code is ••••, order {DECOY}"' in diff
    assert SECRET not in diff


@pytest.mark.parametrize("masked", [True, False])
async def test_an_approval_card_shows_a_code_only_when_masking_is_off(
    gateway, phone, outputs, masked
):
    def stage(phone, secret):
        pay = WebButton(f"Pay $5.00 with code {secret}")
        phone.browser.show("orbit.example", "Orbit", "Your order", pay)

    await gateway.owner.call("policy.set", mask_codes=masked)
    place = await plant(stage, phone)
    async with gateway.agent() as agent:
        await connect(agent)
        await agent.call("phone_observe")
        held = agent.begin("phone_tap", ref=agent.ref("Pay"))
        card = await gateway.owner.card()
        picture = await gateway.owner.call("approvals.screenshot", id=card["id"])
        await gateway.owner.call("approvals.deny", id=card["id"])
        assert (await held).startswith("approval_denied")
        await outputs.collect(agent)

    shows = [
        SECRET in json.dumps(card),
        SECRET in json.dumps(await gateway.owner.steps()),
        outputs.hold(SECRET),
        not blank(decoded(picture["data"]), place),
    ]
    assert shows == [not masked] * 4


@pytest.mark.parametrize("known_by", ["address", "marker", "nothing"])
async def test_pinkys_own_page_is_withheld(gateway, phone, outputs, known_by):
    url = gateway.status["web_url"] if known_by == "address" else "other-name.example"
    marker = [MARKER] if known_by == "marker" else []
    phone.browser.show(url, "Waiting", f"Request {SECRET}", *marker)
    async with gateway.agent() as agent:
        await agent.call("phone_connect", task="A test")
        await outputs.observe(agent)
        await agent.call("phone_key", key="home")
        await outputs.collect(agent)

    pictures = [key for key in outputs.images if key == "agent" or key[1] == "before"]
    assert [outputs.hold(SECRET), bool(pictures)] == [known_by == "nothing"] * 2
