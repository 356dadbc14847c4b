"""Raw HTTP and WebSocket clients, for saying what Pinky's own client never would."""

import asyncio
import json
import ssl
from urllib.parse import urlsplit

import httpx2
from websockets.asyncio.client import connect

from pinky.client.person.enrolment import enrol
from pinky.model.clients import Link


def tls_context(gateway, folder=None):
    """Trusts the gateway, and presents the identity in `folder`."""
    context = ssl.create_default_context(cafile=gateway.home.client / "ca.pem")
    if folder:
        context.load_cert_chain(folder / "identity.pem")
    return context


def https_url(gateway, path):
    return f"https://{urlsplit(gateway.status['rpc_url']).netloc}{path}"


async def request(gateway, method, url, **options):
    async with httpx2.AsyncClient(verify=tls_context(gateway), trust_env=False) as http:
        return await http.request(method, url, **options)


async def pair(gateway, link=None, **fields):
    code = Link.parse(link or await gateway.link()).code
    body = {"code": code, "name": "A browser", **fields}
    return await request(gateway, "POST", gateway.status["web_url"] + "pair", json=body)


async def enrol_at(folder, link, name="Laptop", passphrase=None):
    """As `pinky enrol` does, without a process."""
    _, profile = await asyncio.to_thread(enrol, Link.parse(link), name, lambda: passphrase)
    profile.save(folder)
    return profile


def browser_socket(gateway, paired=None, host="127.0.0.1", **options):
    cookie = {"Cookie": paired.headers["set-cookie"].partition(";")[0]} if paired else {}
    url = gateway.status["web_url"].replace("http", "ws", 1).replace("127.0.0.1", host) + "rpc"
    headers = cookie | options.pop("headers", {})
    return connect(url, additional_headers=headers, proxy=None, **options)


def key_socket(gateway, folder, **options):
    context = tls_context(gateway, folder)
    return connect(gateway.status["rpc_url"], ssl=context, proxy=None, **options)


async def exchange(socket, message):
    """Send, and return the next message that is no event."""
    await socket.send(message if isinstance(message, str | bytes) else json.dumps(message))
    while "method" in (reply := json.loads(await socket.recv())):
        pass
    return reply


async def ask(socket, method, /, **params):
    return await exchange(socket, {"jsonrpc": "2.0", "id": 1, "method": method, "params": params})
