"""What the shim puts on the wire, and what it makes of servers that misbehave."""

import json
import ssl

import mcp_types as types
import pytest
from mcp import MCPError
from mcp.client.extension import advertise
from mcp.server.apps import EXTENSION_ID as APPS
from twisted.internet.ssl import PrivateCertificate
from twisted.web.resource import Resource
from twisted.web.server import NOT_DONE_YET, Site

from pinky.client.agent.identity import AgentAccess
from pinky.identity.authority import Authority
from pinky.keys import identity_pem, new_key
from pinky.profile import trusting
from tests.support.shim import shim_here

pytestmark = pytest.mark.aio


class Scripted(Resource):
    """Stands where the gateway would, and answers each call as the test says."""

    isLeaf = True

    def __init__(self):
        super().__init__()
        self.heard = []

    def render(self, request):
        message = json.load(request.content)
        if message["method"] == "tools/list":  # The client asks after its first result.
            request.transport.abortConnection()
        else:
            self.heard.append(message["params"])
            self.answer(request)
        return NOT_DONE_YET


def streams(*messages):
    def answer(request):
        request.setHeader("Content-Type", "text/event-stream")
        request.write(b": ping\n\n")
        for message in messages:
            request.write(f"data: {json.dumps({'jsonrpc': '2.0', **message})}\n\n".encode())
        request.finish()

    return answer


def replies(status, kind, body):
    def answer(request):
        request.setResponseCode(status)
        request.setHeader("Content-Type", kind)
        request.write(body)
        request.finish()

    return answer


@pytest.fixture
def server(reactor):
    server = Scripted()
    port = reactor.listenTCP(0, Site(server, timeout=None), interface="127.0.0.1")
    access = AgentAccess(
        url=f"http://127.0.0.1:{port.getHost().port}",
        verify=ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT),
        headers={"Authorization": "Bearer pinky_token"},
    )
    server.find = lambda: access
    yield server
    port.stopListening()


@pytest.mark.parametrize("mode", ["legacy", "auto"])
async def test_meta_extensions_progress_and_large_images_pass_through(server, mode):
    image = {"type": "image", "mimeType": "image/jpeg", "data": "QUJD" * 400_000}
    progress = {"progressToken": 1, "progress": 2, "total": 5, "message": "Step 2"}
    server.answer = streams(
        {"method": "notifications/progress", "params": progress},
        {"id": 1, "result": {"resultType": "complete", "content": [image], "_meta": {"ui": 7}}},
    )
    settings, steps = {"mimeTypes": ["text/html;profile=mcp-app"]}, []

    async def on_progress(*step):
        steps.append(step)

    async with shim_here(server.find, mode=mode, extensions=[advertise(APPS, settings)]) as agent:
        result = await agent.client.call_tool(
            "phone_type", {"text": "绿茶🍵"}, meta={"trace": "a1"}, progress_callback=on_progress
        )

    (heard,) = server.heard
    assert (heard["arguments"], heard["_meta"]["trace"]) == ({"text": "绿茶🍵"}, "a1")
    assert heard["_meta"][types.CLIENT_CAPABILITIES_META_KEY]["extensions"] == {APPS: settings}
    assert (result.content[0].data, result.meta["ui"]) == (image["data"], 7)
    assert steps == [(2, 5, "Step 2")]


@pytest.mark.parametrize(
    ("answer", "status", "words"),
    [
        (lambda request: request.transport.abortConnection(), "uncertain", "broke"),
        (streams(), "uncertain", "broke"),
        (replies(200, "application/json", b'{"jsonrpc": "2.'), "uncertain", "broke"),
        (replies(502, "text/html", b"<h1>Bad gateway</h1>"), "uncertain", "HTTP 502"),
        (replies(404, "text/html", b"<h1>Not found</h1>"), "gateway_unreachable", "HTTP 404"),
        (replies(421, "application/json", b'{"error": "Add it."}'), "gateway_unreachable", "Add"),
        (replies(401, "application/json", b"{}"), "gateway_unreachable", "PINKY_TOKEN"),
    ],
)
async def test_a_call_without_a_proper_answer_is_never_sent_again(server, answer, status, words):
    server.answer = answer

    async with shim_here(server.find) as agent:
        result = await agent.call("phone_tap", ref=1)

    assert (result.split()[0], words in result, len(server.heard)) == (status, True, 1)


async def test_errors_keep_their_code_and_a_request_past_the_limit_stays_here(server):
    server.answer = streams({"id": 1, "error": {"code": -32602, "message": "No such task."}})

    async with shim_here(server.find) as agent:
        with pytest.raises(MCPError, match="No such task") as raised:
            await agent.client.read_resource("pinky://tasks/七")
        with pytest.raises(MCPError, match="4 MiB"):
            await agent.call("phone_type", text="a" * (4 << 20))

    assert (raised.value.code, len(server.heard)) == (-32602, 1)


async def test_another_client_of_the_gateway_cannot_pose_as_it(reactor, tmp_path):
    authority, key = Authority.open(tmp_path / "ca.pem", reactor.seconds()), new_key()
    certificate = authority.client_certificate(key.public_key(), reactor.seconds())
    tls, server = PrivateCertificate.loadPEM(identity_pem(key, certificate)).options(), Scripted()
    port = reactor.listenSSL(0, Site(server, timeout=None), tls, interface="127.0.0.1")
    url = f"https://127.0.0.1:{port.getHost().port}"

    try:
        access = AgentAccess(url=url, verify=trusting(authority.certificate))
        async with shim_here(lambda: access) as agent:
            result = await agent.call("phone_tap", ref=1)
    finally:
        port.stopListening()

    assert ("server key" in result, "purpose" in result, server.heard) == (True, True, [])
