"""The iPhone's clipboard, for a person.

iOS keeps it from an app in the background, so the runner comes to the front meanwhile. When iOS
holds a read to ask about pasting, WebDriverAgent accepts whichever system alert is showing 2 s
later. So nothing is read under an alert, and a read that is held ends the runner before then.
"""

from base64 import b64decode, b64encode

from pinky.drivers.ios.attaching import advice
from pinky.drivers.ios.gear import Gear
from pinky.drivers.ios.wda.limits import Limits
from pinky.drivers.ios.wda.line import Rejected, garbled
from pinky.drivers.ios.wda.permit import Permit
from pinky.drivers.ios.wda.reader import Reader
from pinky.drivers.ios.wda.sender import Sender
from pinky.drivers.ios.wda.session import Session, SessionLost
from pinky.model.errors import Refusal, Status
from pinky.screen.ios import SPRINGBOARD

_PLAIN = {"contentType": "plaintext"}
_ALERT = "An alert is showing, and using the clipboard now could accept it. Answer it first."
_HELD = (
    "iOS asked before letting WebDriverAgent paste, and Pinky accepts no alert. In Settings, "
    "under WebDriverAgentRunner-Runner, set Paste from Other Apps to Allow."
)


class Pasteboard:
    def __init__(
        self, gear: Gear, session: Session, reader: Reader, sender: Sender, limits: Limits
    ) -> None:
        self._gear, self._limits = gear, limits
        self._session, self._reader, self._sender = session, reader, sender

    async def get(self) -> str:
        return await self._visit(None)

    async def set(self, text: str) -> None:
        if await self._visit(text) != text:
            raise Refusal(Status.UNSUPPORTED, "iOS did not let WebDriverAgent set the clipboard.")

    async def _visit(self, text: str | None) -> str:
        match await self._gear.worker.call("runner.find"):
            case {"bundle_id": str(runner)}:
                pass
            case _:
                raise Refusal(Status.DEVICE_NEEDS_SETUP, advice.NO_RUNNER)

        async def work(permit: Permit) -> str:
            await self._session.open()
            await self._sender.check_unlocked()
            await self._check_no_alert()
            app_id = await self._reader.front() or SPRINGBOARD
            await self._activate(permit, runner)
            try:
                if text is not None:
                    content = b64encode(text.encode(errors="replace")).decode()
                    body = _PLAIN | {"content": content}
                    await self._session.act(permit, "/wda/setPasteboard", body)
                return await self._read(permit)
            finally:
                if not self._session.line.closed:
                    await self._activate(permit, app_id)

        return await Permit(self._gear, self._limits).run(self._session.line, work)

    async def _activate(self, permit: Permit, app_id: str) -> None:
        sent = permit.sent
        await self._session.act(permit, "/wda/apps/activate", {"bundleId": app_id})
        permit.sent = sent  # It is undone, and is not what the person asked about.

    async def _read(self, permit: Permit) -> str:
        await self._check_no_alert()
        sent, began = permit.sent, self._gear.clock.seconds()
        try:
            value = await self._session.post(
                permit, "/wda/getPasteboard", _PLAIN, self._limits.paste
            )
            return b64decode(value).decode(errors="replace")
        except (TypeError, ValueError):
            raise garbled() from None
        except (Rejected, SessionLost):
            raise
        except Refusal:
            if self._gear.clock.seconds() - began < self._limits.paste:
                raise
            raise Refusal(Status.DEVICE_NEEDS_SETUP, _HELD) from None
        finally:
            permit.sent = sent

    async def _check_no_alert(self) -> None:
        if await self._reader.alert_text() is not None:
            raise Refusal(Status.DEVICE_BUSY, _ALERT)
