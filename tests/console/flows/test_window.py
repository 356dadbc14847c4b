"""Making, mending and running flows, in the real window."""

import pytest

from pinky.home import Home
from pinky_console.flows.source import Source
from tests.gateway.tools.replay.conftest import no_waiting  # noqa: F401
from tests.support.console import with_phones
from tests.support.flows import write_flow
from tests.support.gateway import passphrase_of
from tests.support.wire import enrol_at

pytestmark = pytest.mark.aio


@with_phones(2)
async def test_a_task_becomes_a_flow_that_runs_on_two_phones(
    ui, gateway, phones, open_console, tmp_path
):
    async with gateway.agent() as agent:
        await agent.call("phone_connect", task="Order lunch!", device="SIM1")
        await agent.call("phone_launch", app="Dinely")
        await agent.call("phone_release", outcome="done", summary="It is open")
    write_flow(gateway, "Order lunch", "steps:\n  - key: home\n  - tpa: Cart\n")
    await ui.click("Flows")
    await ui.click("line 3: 'tpa' is not known")
    await ui.see("It cannot run")
    assert not ui.control("Run…")
    await ui.click("Edit…")
    (source,) = await ui.until(lambda: ui.widgets(Source))
    assert source.faulty == 3
    ui.type("  - wait: 1\n")
    await ui.click("Save")
    await ui.see("line 3: 'wait' is not known")
    ui.press("Escape")

    (task,) = await gateway.owner.call("history.list")
    ui.console.go("activity", task=task["id"])
    await ui.click("Save as flow…")
    (source,) = await ui.until(lambda: ui.widgets(Source))
    assert "launch: com.dinely.app" in source.value
    source.value = source.value.replace("steps:", "parameters: {dish: Soup}\nsteps:")
    source.value += "  - tap: Add ${dish}\n  - tap: Cart\n  - tap: Place order\n"
    await ui.click("Save")
    await ui.click("Replace")
    await ui.see("By default “Soup”", "tap: Place order")

    phones[1].dinely.menu = []
    await ui.click("Run…")
    await ui.fill("dish", "Miso ramen")
    await ui.click("Run")
    await ui.see("Choose a phone")
    await ui.click("All or none")
    await ui.click("Run")
    await ui.see("Waiting for approval", 'Step 4 of 4: Tap "Place order"', "Nothing on the screen")
    ui.console.go("home")
    await ui.see("The flow's words")
    await ui.click("Flows")
    await ui.click("Stop", near="Waiting for approval")
    await ui.see("A person stopped it.")
    assert [each.dinely.orders for each in phones] == [[], []]
    await ui.click("Nothing on the screen")
    await ui.see("Flow “Order lunch”, step 2 of 4", "Step 2 of 4: Nothing on the screen")
    assert sum(each.startswith("Nothing on the screen fits") for each in ui.words()) == 1
    assert not ui.shows("The agent says") and not ui.shows("Agent: ")

    sams = Home(tmp_path / "sam")
    await enrol_at(sams.client, await gateway.join("Sam", "watcher"))
    open_console(sams, passphrase_of("Sam"))
    await ui.click("Flows")
    await ui.click("4 steps")
    await ui.see("Parameters", "A person stopped it.")
    assert not any(map(ui.control, ("Run…", "Edit…", "Remove…")))

    open_console(gateway.home)
    await ui.click("Flows")
    await ui.click("4 steps")
    await ui.click("Remove…")
    await ui.click("Remove")
    await ui.see("No flows yet")
