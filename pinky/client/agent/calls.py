"""An agent's calls to the gateway, over MCP, without async."""

import base64
import secrets
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self

import httpx2
from mcp import MCPError
from mcp_types import CLIENT_CAPABILITIES_META_KEY, INTERNAL_ERROR

from pinky.client.agent.exchange import AnswerLost, Json, Untrusted, exchange, settings
from pinky.client.agent.identity import AgentAccess, NoGateway
from pinky.client.agent.results import Result, Unreachable, approval_id, failure, task_handle
from pinky.model.errors import PinkyError, Status

Arguments = Mapping[str, Any]

_LOST = Result(
    f"{Status.UNCERTAIN} The connection to the gateway was lost during the call, so it may have "
    "been carried out. Observe before anything else, and do not repeat it blindly."
)


class AgentConnection:
    """Holds nothing open between calls. An argument that is None or False is left out."""

    def __init__(self, access: AgentAccess) -> None:
        self._access = access

    @classmethod
    def open(cls, access: AgentAccess) -> Self:
        """Ask first, or a tunnel with no gateway behind it would leave the first call uncertain."""
        connection = cls(access)
        try:
            connection._request("server/discover", {})
        except AnswerLost as error:
            raise Unreachable(f"{error} Check that `twistd pinky` runs there.") from None
        return connection

    def call(self, tool: str, arguments: Arguments, *, wait: bool = True) -> Result:
        """Waiting repeats the call with its id, which never sends its input a second time."""
        given = {key: it for key, it in arguments.items() if it is not None and it is not False}
        result = self.send(tool, given)
        while wait and (resume_by := approval_id(result)):
            if tool == "phone_connect" and (handle := task_handle(result)):
                given = {**given, "handle": handle}  # The task has begun, and its app is held.
            result = self.send(tool, {**given, "approval_id": resume_by})
        return result

    def send(self, tool: str, arguments: Arguments) -> Result:
        """Ctrl+C hangs up, which withdraws the approval that the call waits for."""
        try:
            answer = self._request("tools/call", {"name": tool, "arguments": dict(arguments)})
        except AnswerLost:
            return _LOST
        except Unreachable:
            if "approval_id" in arguments:  # The call that it repeats did arrive.
                return _LOST
            raise
        content = answer["content"]
        images = [base64.b64decode(each["data"]) for each in content if each["type"] == "image"]
        text = "\n".join(each["text"] for each in content if each["type"] == "text")
        return Result(text, images[0] if images else None)

    def upload(self, file: Path, path: str, task: Arguments) -> int:
        if not file.is_file():  # A pipe has no length to announce.
            raise PinkyError(f"{file} is not a regular file. Name one to upload.")
        with file.open("rb") as body, self._transfer("PUT", path, task, body) as response:
            response.read()
            return int(response.json()["size"])

    def download(self, path: str, file: Path, task: Arguments) -> int:
        """One that fails leaves the file as it was."""
        if not file.parent.is_dir() or (file.exists() and not file.is_file()):
            raise PinkyError(f"Cannot write {file}. Name a regular file in a folder that exists.")
        partial = file.with_name(f".pinky-{secrets.token_hex(4)}.part")
        try:
            with self._transfer("GET", path, task) as response, partial.open("xb") as written:
                size = sum(map(written.write, response.iter_bytes()))
            partial.replace(file)
        finally:
            partial.unlink(missing_ok=True)
        return size

    @contextmanager
    def _transfer(
        self, method: str, path: str, task: Arguments, content: Any = None
    ) -> Iterator[httpx2.Response]:
        query = {"path": path, **{key: value for key, value in task.items() if value}}
        url = f"{self._access.url}/files"
        try:
            with httpx2.stream(
                method, url, params=query, content=content, **settings(self._access)
            ) as response:
                if not response.is_success:
                    raise _refused(response)
                yield response
        except httpx2.RequestError as error:
            raise Unreachable(
                f"The gateway at {self._access.url} cannot be reached: "
                f"{str(error).rstrip('.') or type(error).__name__}. "
                "Check that `twistd pinky` runs there."
            ) from None

    def _request(self, method: str, params: Json) -> Json:
        meta: Json = {CLIENT_CAPABILITIES_META_KEY: {}}
        try:
            return exchange(self._access, method, {**params, "_meta": meta})
        except (NoGateway, Untrusted) as error:
            raise Unreachable(str(error)) from None
        except MCPError as error:
            if error.code == INTERNAL_ERROR:  # It may have come after the input.
                raise AnswerLost(f"{self._access.mcp_url} failed: {error.message}") from None
            raise PinkyError(
                f"{self._access.mcp_url} refused the request: {error.message}"
            ) from None


def _refused(response: httpx2.Response) -> PinkyError:
    response.read()
    try:
        return failure(Result(response.json()["error"]))
    except (ValueError, LookupError, TypeError):  # A proxy's own page, say.
        return PinkyError(f"The transfer failed: {response.status_code} {response.reason_phrase}.")
