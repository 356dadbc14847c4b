"""From an agent's task to a file in the data folder, through a whole gateway."""

import pytest

from pinky.model.rpc import Code, RpcError

LUNCH = """\
version: 1
task: Order ${dish}
parameters:
  dish: Miso ramen
  note: No onions
steps:
  - launch: com.dinely.app  # Dinely
  - tap: Add
    row: ${dish}
  - tap: Cart
  - type: ${note}
    into: Note for the restaurant
  - key: back
    screen: Your cart
  - tap: Place order
    screen: Your cart
"""


def body(text):
    return "".join(line for line in text.splitlines(True) if not line.startswith("#"))


async def refusal(call):
    with pytest.raises(RpcError) as caught:
        await call
    return caught.value


async def order_lunch(gateway, phone):
    phone.dinely.bare_buttons = True
    phone.dinely.menu = phone.dinely.menu[:2]
    fast = {"settle_ms": 0}
    async with gateway.agent() as agent:
        await agent.open("Dinely", "Order Miso ramen")
        assert (await agent.call("phone_tap", ref=999)).startswith("not_found")
        await agent.call("phone_tap", **agent.place("Add"), **fast)
        await agent.tap("Cart · 1", **fast)
        note = {"tool": "type", "text": "No onions", "ref": agent.ref("Note for")}
        await agent.call("phone_batch", steps=[note, {"tool": "key", "key": "back"}], **fast)
        paying = agent.begin("phone_tap", ref=agent.ref("Place order"), **fast)
        await gateway.owner.answer_during(paying, "allow")
        (task,) = await gateway.owner.call("history.list")
        early = await refusal(gateway.owner.call("flows.draft", task=task["id"]))
        assert "still running" in str(early)
        await agent.call("phone_release", outcome="done")
    assert [order.items for order in phone.dinely.orders] == [("Miso ramen",)]
    return task["id"]


@pytest.mark.aio
async def test_a_task_becomes_a_flow_that_is_kept_edited_and_removed(gateway, phone):
    call, task = gateway.owner.call, await order_lunch(gateway, phone)

    made = await gateway.cli("flow", "make", task, "午餐", "--param", "dish=Miso ramen")
    assert (made.out, made.err) == ("Saved 午餐: 6 steps, taking dish, note.\n", "")
    file = gateway.home.flows / "午餐.yaml"
    assert body(file.read_text("utf-8")) == LUNCH
    opened = await call("flows.get", name="午餐")
    assert opened["steps"][1] == {
        "line": 10,
        "app": "com.dinely.app",
        "text": "tap: Add, row: ${dish}",
    }

    file.write_text(LUNCH.replace("tap: Cart", "tpa: Cart"), "utf-8")
    (listed,) = await call("flows.list")
    assert listed["problem"] == "午餐.yaml, line 10: 'tpa' is not known here. Did you mean tap?"
    stale = call("flows.save", name="午餐", text=LUNCH, revision=opened["revision"])
    assert "was changed since you opened it" in str(await refusal(stale))
    assert (await refusal(call("flows.save", name="午餐", text=LUNCH))).code == Code.CONFIRM
    mended = await call("flows.save", name="午餐", text=LUNCH, revision=listed["revision"])
    assert (mended["problem"], file.read_text("utf-8")) == (None, LUNCH)

    await call("flows.remove", name="午餐")
    assert await call("flows.list") == []


@pytest.mark.aio
async def test_a_sign_in_keeps_its_credentials_name_and_a_takeover_is_said(
    unstarted_on_each, phone, tmp_path
):
    (key := tmp_path / "key").write_text("a key file that is long enough to be one: 0123456789")
    gateway = await unstarted_on_each.start(f"--secrets-key-file={key}")
    call = gateway.owner.call
    await call("credentials.add", name="Login", app="Orbit", secret=phone.orbit.PASSWORD)
    async with gateway.agent() as agent:
        await agent.open("Orbit", "Sign in")
        password = agent.ref("Password")
        filling = agent.begin("phone_fill", name="Login", ref=password)
        await gateway.owner.answer_during(filling, "allow")
        guess = await agent.call("phone_type", text="a guess", ref=password)
        assert guess.startswith("blocked_by_policy")
        (task,) = await call("history.list")
        for method in ("phones.take_over", "phones.resume"):
            await call(method, device=task["device"])
        await agent.call("phone_release", outcome="done")

    draft = await call("flows.draft", task=task["id"])
    assert [step["text"] for step in draft["steps"]] == [
        f"launch: {phone.orbit.package}",
        "fill: Login, into: Password",
        "hand_off: Do what a person did at this point.",
    ]
    assert draft["notes"] == [
        "A person took over after the last step. What they did is not kept, so say it here."
    ]
