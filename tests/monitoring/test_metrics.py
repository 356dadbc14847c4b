import re
from pathlib import Path

import pytest
from prometheus_client.openmetrics import parser as open_metrics
from prometheus_client.parser import text_string_to_metric_families

from pinky.model.errors import PinkyError
from pinky.monitoring.scraping import read_token
from tests.monitoring.test_health import rename_table
from tests.support.gateway import eventually
from tests.support.wire import request

TOKEN = "0f3a" * 16
MANUAL = Path(__file__).parents[2] / "docs/running/monitoring.md"


async def scrape(gateway, token=TOKEN, **headers):
    if token:
        headers["Authorization"] = f"Bearer {token}"
    return await request(gateway, "GET", gateway.status["web_url"] + "metrics", headers=headers)


async def figures(gateway):
    families = text_string_to_metric_families((await scrape(gateway)).text)
    return {
        (sample.name, *sample.labels.values()): sample.value
        for family in families
        for sample in family.samples
    }


@pytest.mark.aio
async def test_the_figures_follow_a_lunch_and_hold_none_of_its_words(unstarted, tmp_path):
    (file := tmp_path / "token").write_text(f"{TOKEN}\n")
    gateway = await unstarted.start(f"--metrics-token-file={file}")
    async with gateway.agent(name="Chef") as agent:
        pay = await agent.walk_to_checkout()
        await agent.call("made_up_tool")
        for answer in ("deny", "allow"):
            call = agent.begin("phone_tap", ref=pay)
            card = await gateway.owner.card()
            waiting = await figures(gateway)
            await gateway.owner.call(f"approvals.{answer}", id=card["id"])
            await call
        await agent.call("phone_release", outcome="done")

    async def ended():
        return (now := await figures(gateway))["pinky_tasks_ended_total", "done"] and now

    after = await eventually(ended)
    for name in ("pinky_approvals_open", "pinky_tasks_running"):
        assert (waiting[name,], after[name,]) == (1, 0)
    expected = {
        ("pinky_phones", "ready"): 1,
        ("pinky_phones", "offline"): 0,
        ("pinky_clients_connected",): 1,
        ("pinky_database_up", "state"): 1,
        ("pinky_approvals_total", "allowed"): 1,
        ("pinky_approvals_total", "denied"): 1,
        ("pinky_approvals_total", "expired"): 0,
        ("pinky_approval_wait_seconds_count", "allowed"): 1,
        ("pinky_tool_calls_total", "settled", "phone_tap"): 4,
        ("pinky_tool_calls_total", "approval_denied", "phone_tap"): 1,
        ("pinky_tool_calls_total", "invalid_arguments", "unknown"): 1,
        ("pinky_tool_call_duration_seconds_count", "phone_tap"): 5,
    }
    assert {key: after.get(key) for key in expected} == expected
    assert after["pinky_approval_wait_seconds_sum", "allowed"] > 0

    text = (await scrape(gateway, Accept="application/openmetrics-text; version=1.0.0")).text
    served = {it.name for it in open_metrics.text_string_to_metric_families(text)}
    assert not re.search("Chef|Dinely|lunch|Pixel|SIM1|made_up", text)
    documented = set(re.findall(r"`(pinky_\w+?)(?:_total|_info)?`", MANUAL.read_text()))
    assert documented == {name for name in served if name.startswith("pinky_")}

    rename_table(gateway.home.history, "tasks", "lost")
    without_history = await figures(gateway)
    assert without_history["pinky_phones", "ready"] == 1
    assert ("pinky_tasks_ended_total", "done") not in without_history


@pytest.mark.aio
async def test_only_the_token_opens_the_metrics(gateway, tmp_path):
    off = await scrape(gateway)
    assert (off.status_code, "metrics_token_file" in off.text) == (404, True)

    (file := tmp_path / "token").write_text(TOKEN)
    await gateway.restart(f"--metrics-token-file={file}")
    for wrong in (None, TOKEN[:-1], TOKEN + "0", await gateway.token()):
        refused = await scrape(gateway, wrong)
        assert (refused.status_code, "pinky_" in refused.text) == (401, False)
    local = gateway.status["mcp_url"].replace("/mcp", "/metrics")
    assert (await request(gateway, "GET", local)).status_code == 401
    allowed = await request(gateway, "GET", local, headers={"Authorization": f"bearer {TOKEN}"})
    assert "pinky_build_info" in allowed.text


def test_a_token_file_may_come_from_any_editor_but_must_hold_a_token(tmp_path):
    file = tmp_path / "token"
    with pytest.raises(PinkyError, match="cannot be read: No such file"):
        read_token(file)
    for content in ("", "short", f"{TOKEN}\n{TOKEN}", "é" * 30, "x" * 5000):
        file.write_text(content, "utf-8")
        with pytest.raises(PinkyError, match="must be one word"):
            read_token(file)
    file.write_bytes(f"\ufeff{TOKEN} \r\n".encode())
    assert read_token(file) == TOKEN.encode()
