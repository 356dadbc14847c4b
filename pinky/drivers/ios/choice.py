"""Which backends a phone allows, and how to say which is in use and why."""

from attrs import frozen

from pinky.drivers.ios.attaching import advice
from pinky.drivers.ios.kit import COREDEVICE, WEBDRIVERAGENT

_FIRST_WITH_COREDEVICE = (27,)


@frozen(kw_only=True)
class Choice:
    backend: str = ""
    reason: str = ""
    fallbacks: tuple[str, ...] = ()


@frozen(kw_only=True)
class Options:
    release: tuple[int, ...]
    forced: str | None
    no_runner: str  # Why WebDriverAgent is not worth starting, if it is not.

    @property
    def coredevice(self) -> bool:
        return self.release >= _FIRST_WITH_COREDEVICE and self.forced != WEBDRIVERAGENT

    @property
    def webdriveragent(self) -> bool:
        return not self.no_runner and self.forced != COREDEVICE

    @property
    def obstacle(self) -> str:
        """Why no backend can be tried, if none can."""
        if self.coredevice or self.webdriveragent:
            return ""
        return advice.NO_COREDEVICE if self.forced == COREDEVICE else self.no_runner

    def describe(self, core_problem: str, agent_problem: str) -> Choice:
        """Each problem is why that backend failed, if it did."""
        setting = "The `ios_backend` setting asks for it."
        if not self.coredevice:
            return Choice(
                backend=WEBDRIVERAGENT,
                reason=setting if self.forced else "CoreDevice needs iOS 27.",
                fallbacks=_if(agent_problem, "WebDriverAgent does not work just now."),
            )
        broken = _if(core_problem, "CoreDevice does not work just now.")
        if self.forced:
            return Choice(backend=COREDEVICE, reason=setting, fallbacks=broken)
        if self.no_runner == advice.NO_RUNNER:
            reason = "It needs nothing on the phone. Without WebDriverAgent, OCR reads the screen."
            return Choice(backend=COREDEVICE, reason=reason, fallbacks=broken)
        if problem := self.no_runner or agent_problem:
            return Choice(
                backend=COREDEVICE,
                reason="WebDriverAgent does not work, so OCR reads the screen.",
                fallbacks=(*broken, *_if(problem, "Elements come from OCR.")),
            )
        if core_problem:
            return Choice(
                backend=WEBDRIVERAGENT,
                reason="CoreDevice does not work just now.",
                fallbacks=_if(core_problem, "The picture and touches are slower."),
            )
        return Choice(
            backend=f"{COREDEVICE}+{WEBDRIVERAGENT}",
            reason="CoreDevice is the fastest for picture and touch; WebDriverAgent adds elements.",
        )


def _if(problem: str, effect: str) -> tuple[str, ...]:
    return (f"{effect} {problem}",) if problem else ()
