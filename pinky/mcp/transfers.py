"""`/files`: uploads to, and downloads from, the local folder of a phone that the agent holds.

Its reports are fetched here too.
"""

from contextlib import aclosing
from http import HTTPStatus
from urllib.parse import quote as percent_encoded

from attrs import evolve
from twisted.internet.interfaces import IReactorTime

from pinky.gateway.recording.screenings import REPORTS
from pinky.gateway.transfers import Access, Transfers
from pinky.history.reports.films import Pieces
from pinky.http.site import IDLE_SECONDS, HttpError, Request, TakesUploads
from pinky.http.streams import Outflow
from pinky.identity.registry import Registry
from pinky.mcp.callers import UNKNOWN_AGENT, identify
from pinky.mcp.reports import OwnReports
from pinky.model.agents import Agent
from pinky.model.errors import Refusal, Status
from pinky.model.files import NoRoom

_HTTP = {
    Status.INVALID_ARGUMENTS: HTTPStatus.BAD_REQUEST,
    Status.BLOCKED_BY_POLICY: HTTPStatus.FORBIDDEN,
    Status.SCOPE_DENIED: HTTPStatus.FORBIDDEN,
    Status.NOT_FOUND: HTTPStatus.NOT_FOUND,
    Status.INTERNAL_ERROR: HTTPStatus.INTERNAL_SERVER_ERROR,
}
_NEVER_RENDERED = {
    "Content-Type": "application/octet-stream",
    "Content-Security-Policy": "default-src 'none'; sandbox",
    "Cross-Origin-Resource-Policy": "same-origin",
}


class FileDoor(TakesUploads):
    isLeaf = True

    def __init__(
        self, clock: IReactorTime, transfers: Transfers, reports: OwnReports, registry: Registry
    ) -> None:
        super().__init__()
        self._clock = clock
        self._transfers = transfers
        self._reports = reports
        self._registry = registry
        self._methods = {b"PUT": _upload, b"GET": self._download, b"DELETE": _remove}

    def render(self, request: Request) -> int:
        return request.later(self._serve(request))

    async def _serve(self, request: Request) -> None:
        try:
            agent = await self._caller(request)
            if request.method not in self._methods:
                request.setHeader("Allow", b", ".join(self._methods))
                message = f"{Status.INVALID_ARGUMENTS} Use PUT, GET or DELETE."
                raise HttpError(HTTPStatus.METHOD_NOT_ALLOWED, message)
            path = _given(request, "path")
            if request.method == b"GET" and path.startswith(REPORTS):
                await self._send(request, path, self._reports.pieces(agent, path))
                return
            with self._transfers.access(agent, _given(request, "device") or None) as access:
                await self._methods[request.method](request, access, path)
        except Refusal as refusal:
            code = _HTTP.get(refusal.status, HTTPStatus.CONFLICT)
            if isinstance(refusal, NoRoom):
                code = HTTPStatus.REQUEST_ENTITY_TOO_LARGE
            raise HttpError(code, f"{refusal.status} {refusal}") from None

    async def _caller(self, request: Request) -> Agent:
        agent = await identify(self._registry, request)
        if agent is None:
            request.setHeader("WWW-Authenticate", 'Bearer realm="pinky"')
            raise HttpError(HTTPStatus.UNAUTHORIZED, f"{Status.NOT_CONNECTED} {UNKNOWN_AGENT}")
        if not isinstance(agent, Agent):
            raise Refusal(
                Status.NOT_CONNECTED, "A person must approve this agent. Call phone_connect."
            )
        return evolve(agent, handle=_given(request, "handle").strip())

    async def _download(self, request: Request, access: Access, path: str) -> None:
        async def pieces() -> Pieces:
            while piece := await reading.read():
                access.check()
                yield piece

        reading = await access.folder.open(path)
        try:
            await self._send(request, path, pieces(), reading.size)
        finally:
            reading.close()

    async def _send(
        self, request: Request, path: str, pieces: Pieces, size: int | None = None
    ) -> None:
        async with aclosing(pieces):
            piece: bytes | None = await anext(pieces, b"")  # While a failure can be an answer.
            if request.gone:
                return
            name = percent_encoded(path.rpartition("/")[2], safe="")
            request.setHeader("Content-Disposition", f"attachment; filename*=UTF-8''{name}")
            if size is not None:
                request.setHeader("Content-Length", str(size))
            for header, value in _NEVER_RENDERED.items():
                request.setHeader(header, value)
            outflow = Outflow()
            request.registerProducer(outflow, True)
            request.notifyFinish().addErrback(lambda _: outflow.stopProducing())
            while piece is not None and not request.gone:
                request.write(piece)
                await outflow.drained(self._clock, IDLE_SECONDS)
                piece = await anext(pieces, None)
        if not request.gone:
            request.unregisterProducer()
            request.finish()


async def _upload(request: Request, access: Access, path: str) -> None:
    assert request.inflow
    arrival = await access.folder.expect(path, request.inflow.length or 0)
    try:
        request.invite_body()
        while piece := await request.inflow.read():
            access.check()
            await arrival.append(piece)
        access.check()
        version = await arrival.replace()
    finally:
        await arrival.close()
    request.answer(HTTPStatus.OK, {"path": path, "size": version.size})


async def _remove(request: Request, access: Access, path: str) -> None:
    await access.folder.remove(path)
    request.answer(HTTPStatus.OK, {"path": path})


def _given(request: Request, name: str) -> str:
    values: list[bytes] = (request.args or {}).get(name.encode(), [b""])
    return values[-1].decode(errors="replace")
