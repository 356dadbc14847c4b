"""The live screen in real Chromium, under the MCP Apps package's own host bridge."""

from pathlib import Path

import pytest
from playwright.async_api import expect

from tests.mcp.hosting import apps_host
from tests.support.loop import wait_aio

pytestmark = pytest.mark.aio

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
ORIGIN = "http://localhost"  # Answered by Playwright's routing, so nothing listens there.
TASK = 'Lunch <img src=x onerror="alert(1)"> & <b>tea</b>'


def wire(model):
    return model.model_dump(mode="json", by_alias=True, exclude_none=True)


class Host:
    def __init__(self, page):
        self.page = page
        self.view = page.frame_locator("iframe")
        self.screen = self.view.get_by_role("img")
        self.called = set()
        self.errors = []
        page.on("pageerror", lambda error: self.errors.append(str(error)))

    async def open(self, agent, **arguments):
        async def call_tool(name, given):
            self.called.add(name)
            return wire(await agent.client.call_tool(name, given))

        await self.page.expose_function("callTool", call_tool)
        await self.page.route("**/*", self._serve)
        await self.page.goto(ORIGIN)
        assert self.errors == []
        tool = (await agent.client.list_tools()).tools[0]
        uri = await self.page.evaluate("tool => resourceOf(tool)", wire(tool))
        (resource,) = (await agent.client.read_resource(uri)).contents
        result = wire(await agent.client.call_tool(tool.name, arguments))
        await self.page.evaluate("given => host(...given)", [resource.text, arguments, result])

    async def shows(self, phase, *, screen):
        await expect(self.view.get_by_role("status")).to_have_text(phase)
        await expect(self.screen).to_be_visible(visible=screen)

    async def _serve(self, route):
        path = route.request.url.removeprefix(ORIGIN + "/")
        if not path:
            await route.fulfill(path=HERE / "host.html")
        elif path.startswith("node_modules/"):
            # One package leaves out its files' endings, as only a bundler takes it.
            spellings = (ROOT / f"{path}{ending}" for ending in ("", ".js", "/index.js"))
            file = next(filter(Path.is_file, spellings))
            body = file.read_text()
            if file != ROOT / path:
                body = f'export * from "/{file.relative_to(ROOT).as_posix()}";'
            await route.fulfill(body=body, content_type="text/javascript")
        else:
            self.errors.append(f"It asked for {route.request.url}")
            await route.abort()


@pytest.fixture
def host(browser):
    if not (ROOT / "node_modules/@modelcontextprotocol/ext-apps").is_dir():
        pytest.skip("@modelcontextprotocol/ext-apps is not installed: run npm ci")
    context = wait_aio(browser.new_context(viewport={"width": 560, "height": 720}))
    yield Host(wait_aio(context.new_page()))
    wait_aio(context.close())


async def test_the_page_follows_a_task_to_its_end_and_offers_nothing(fast_gateway, host):
    owner, view = fast_gateway.owner, host.view
    async with apps_host(fast_gateway, "legacy") as agent:
        await host.open(agent, task=TASK)
        await host.shows("Working", screen=True)
        await expect(view.get_by_role("heading")).to_have_text(TASK)
        assert await host.screen.evaluate("it => it.decode().then(() => it.naturalWidth)") == 900

        asking = agent.begin("phone_request_approval", summary="Go on?")
        await host.shows("Waiting for approval", screen=True)
        assert await view.locator("button, a, input, form, b").count() == 0
        await host.page.evaluate("bridge.setHostContext({theme: 'dark'})")
        await expect(view.locator("body")).to_have_css("background-color", "rgb(31, 28, 31)")

        await owner.call("phones.take_over", device="SIM1")
        await asking
        await host.shows("Taken over", screen=False)
        await owner.call("tasks.stop_all")
        await host.shows("Ended", screen=False)
        assert await host.page.evaluate("bridge.teardownResource({})") == {}

    assert (host.called, host.errors) == ({"phone_view"}, [])
    assert await host.page.evaluate("problems") == []


async def test_the_page_fits_its_hosts_room_and_ignores_the_echo_of_its_own_calls(gateway, host):
    async with apps_host(gateway, "auto") as agent:
        await host.open(agent, task="Lunch")
        await host.shows("Working", screen=True)
        await host.page.evaluate("() => { window.callTool = () => new Promise(() => {}); }")

        await host.page.evaluate("bridge.sendToolInput({arguments: {task: 'task_1'}})")
        await host.page.evaluate("bridge.sendToolResult({content: []})")
        await host.page.evaluate("bridge.setHostContext({containerDimensions: {maxHeight: 300}})")

        await expect(host.page.locator("iframe")).to_have_css("height", "300px")
        await host.shows("Working", screen=True)
        await expect(host.view.get_by_role("heading")).to_have_text("Lunch")
