"""What a launch costs on a slow link, and that a kept file is never a stale one."""

import re
import shutil
from importlib.resources import files

import pytest

from pinky.rpc.page import page_routes
from tests.support.wire import request
from tests.web.scenes import locked, paired

_CODE = """() => performance.getEntriesByType("resource")
    .filter(({ name }) => /[.](css|js)$/.test(name))
    .map(({ name, transferSize }) => [name, transferSize])"""
_LINKED = "(all) => all.map((each) => each.href)"
# Installed apps, service workers and notifications hold these addresses.
_HELD = [
    *("index.html", "manifest.webmanifest", "worker.js", "icon.svg"),
    *(f"offline.{kind}" for kind in ("css", "html", "js")),
    *(f"icon-{kind}.png" for kind in ("192", "512", "apple", "badge", "maskable")),
]
_NOT_THE_PAGES = ["__init__.py", "kit", "kit/", "kit/%2e%2e/__init__.py", "kit/..%2f..%2fsetup.cfg"]


@pytest.mark.aio
async def test_the_first_launch_asks_for_all_code_at_once_and_the_next_for_none(page, gateway):
    await paired(page, gateway)
    fetched = dict(await page.page.evaluate(_CODE))
    links = page.page.locator("link[rel=modulepreload], link[rel=stylesheet]")
    assert set(fetched) == set(await links.evaluate_all(_LINKED))

    await page.page.goto("about:blank")
    index = await page.page.goto(gateway.status["web_url"])
    await locked(page).wait_for()

    assert index.headers["cache-control"] == "no-store"
    assert dict(await page.page.evaluate(_CODE)) == dict.fromkeys(fetched, 0)


def test_a_change_to_one_file_moves_all_that_browsers_keep(tmp_path, monkeypatch):
    def kept():
        return {path for path in page_routes() if re.match("/[0-9a-f]{16}/", path)}

    before = kept()
    copy = shutil.copytree(files("pinky_web"), tmp_path / "web")
    monkeypatch.setattr("pinky.rpc.page.files", lambda _: copy)
    assert kept() == before

    (copy / "kit/dom.js").write_text("// Upgraded.")

    assert len(kept()) == len(before)
    assert not kept() & before


@pytest.mark.aio
async def test_the_addresses_that_browsers_hold_answer_and_no_path_leads_elsewhere(gateway):
    wanted = dict.fromkeys(_HELD, 200) | dict.fromkeys(_NOT_THE_PAGES, 404)
    url = gateway.status["web_url"]

    found = {path: (await request(gateway, "GET", url + path)).status_code for path in wanted}

    assert found == wanted
