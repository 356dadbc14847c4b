"""The page's files as routes. They are read once, so no request can name a path."""

import re
from collections.abc import Iterable, Iterator, Mapping
from hashlib import sha256
from importlib.resources import files
from importlib.resources.abc import Traversable

from twisted.web.resource import IResource
from twisted.web.server import Request
from twisted.web.static import Data

_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
}
# Installed apps and service workers hold the addresses of what is in these folders.
_SERVED_AT_ROOT = {"icons", "offline"}
_NOT_IMPORTED = {"offline.js", "worker.js"}
_LINKED = re.compile(r'"([\w/-]+\.(?:css|js))"')


class _Immutable(Data):
    def render_GET(self, request: Request) -> bytes:
        request.setHeader("Cache-Control", "max-age=31536000, immutable")
        body: bytes = super().render_GET(request)
        return body

    render_HEAD = render_GET


def page_routes() -> Mapping[str, IResource]:
    """Scripts and styles are also in a folder named by their digest, for browsers to keep.

    No browser keeps the index, which names that folder, so an upgrade shows at the next load.
    """
    contents = dict(_read(files("pinky_web")))
    code = {name: data for name, data in contents.items() if name.endswith((".css", ".js"))}
    digests = {name: sha256(data).digest() for name, data in code.items()}
    folder = sha256(repr(digests).encode()).hexdigest()[:16]
    contents["index.html"] = _index(contents["index.html"].decode(), folder, code).encode()
    routes = {f"/{name}": Data(data, _type_of(name)) for name, data in contents.items()}
    kept = {f"/{folder}/{name}": _Immutable(data, _type_of(name)) for name, data in code.items()}
    return {**routes, **kept, "/": routes["/index.html"]}


def _read(folder: Traversable, address: str = "") -> Iterator[tuple[str, bytes]]:
    for each in sorted(folder.iterdir(), key=lambda each: each.name):
        if each.is_dir():
            path = address + each.name
            yield from _read(each, "" if path in _SERVED_AT_ROOT else f"{path}/")
        elif each.name.endswith(tuple(_TYPES)):
            yield address + each.name, each.read_bytes()


def _index(html: str, folder: str, names: Iterable[str]) -> str:
    """Listing the modules saves a round trip for each level of imports."""
    preloads = "".join(
        f'<link rel="modulepreload" href="{name}" />\n'
        for name in names
        if name.endswith(".js") and name not in _NOT_IMPORTED
    )
    return _LINKED.sub(rf'"{folder}/\1"', html.replace("</head>", f"{preloads}</head>"))


def _type_of(name: str) -> str:
    return _TYPES[name[name.rindex(".") :]]
