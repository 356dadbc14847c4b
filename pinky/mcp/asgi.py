"""Serves one twisted.web request from an ASGI application."""

import asyncio
from collections.abc import Mapping
from typing import Any

from starlette.types import ASGIApp, Message

from pinky.http.site import Request


async def serve(application: ASGIApp, request: Request, extra: Mapping[str, Any]) -> None:
    if request.gone or request.content is None:
        return
    over = asyncio.Event()
    request.notifyFinish().addBoth(lambda _: over.set())
    unread = [{"type": "http.request", "body": request.content.read(), "more_body": False}]

    async def receive() -> Message:
        if unread:
            return unread.pop()
        await over.wait()
        return {"type": "http.disconnect"}

    async def send(message: Message) -> None:
        if over.is_set():
            return
        if message["type"] == "http.response.start":
            request.setResponseCode(message["status"])
            for name, value in message.get("headers", ()):
                request.setHeader(name, value)
            request.write(b"")  # Flush, so that the client knows a long call has begun.
        else:
            request.write(message.get("body", b""))
            if not message.get("more_body"):
                request.finish()

    scope = {
        "type": "http",
        "asgi": {"version": "3.0"},
        "http_version": "1.1",
        "method": request.method.decode(),
        "scheme": "https" if request.isSecure() else "http",
        "path": request.path.decode(),
        "query_string": request.uri.partition(b"?")[2],
        "headers": [
            (name.lower(), value)
            for name, values in request.requestHeaders.getAllRawHeaders()
            for value in values
        ],
        **extra,
    }
    try:
        await application(scope, receive, send)
    finally:
        if not over.is_set():
            request.loseConnection()
