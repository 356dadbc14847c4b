"""A whole task on a `PlaybackPhone`, with all that comes and goes around one."""

from tests.benchmarks.market import REFRESH
from tests.benchmarks.playback import PAY
from tests.benchmarks.rig import connect, step, viewer_of
from tests.support.gateway import eventually


async def run_errand(gateway, phone, token, steps):
    """Of its steps, at least four, one is a payment that is allowed, and one is denied."""
    phone.filming = True
    async with viewer_of(gateway, phone) as viewer, gateway.agent(token=token) as agent:
        await connect(agent, phone)
        for _ in range(steps - 4):
            await step(agent, phone)
        for verdict, status in (("allow", "settled"), ("deny", "approval_denied")):
            phone.next_button = PAY
            await step(agent, phone)
            phone.next_button = REFRESH
            phone.may_scroll = False
            paying = agent.begin("phone_tap", ref=agent.ref(PAY))
            await gateway.owner.call(f"approvals.{verdict}", id=await _card(gateway, phone))
            assert (await paying).startswith(status), await paying
        assert (await agent.call("phone_release")).startswith("settled")
    assert viewer.frames
    phone.filming = False
    phone.turn_page()


async def _card(gateway, phone):
    async def ids():
        cards = await gateway.owner.call("approvals.list")
        return [each["id"] for each in cards if each["device"] == phone.serial]

    return (await eventually(ids))[0]
