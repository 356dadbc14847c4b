"""The app that hosts WebDriverAgent."""

from collections.abc import Callable

BUNDLE_ID = "com.facebook.WebDriverAgentRunner.xctrunner"


class RunnerRefused(Exception):
    """iOS would not launch it, in iOS's words."""


class Runner:
    def __init__(self, *, installed: bool) -> None:
        self.bundle_id = BUNDLE_ID
        self.installed = installed
        self.offloaded = False  # Its icon and data are there, and its program is not.
        self.expired = False  # Its signature has run out.
        self.running = installed
        self.starts = 0
        self.environment: dict[str, str] = {}  # Of its latest start.
        self._watchers: list[Callable[[], None]] = []

    def start(self, environment: dict[str, str] | None = None) -> None:
        """Launch it afresh, as XCUITest does."""
        if not self.installed or self.offloaded:
            raise RunnerRefused(f'Application "{self.bundle_id}" is unknown to FrontBoard.')
        if self.expired:
            raise RunnerRefused(
                f"Unable to launch {self.bundle_id} because it has an invalid code signature, "
                "inadequate entitlements or its profile has not been explicitly trusted."
            )
        self.stop()
        self.running, self.environment = True, environment or {}
        self.starts += 1

    def stop(self) -> None:
        if self.running:
            self.running = False
            for stopped in self._watchers:
                stopped()

    def listens_at(self, address: str) -> bool:
        """Its HTTP server takes only the address that it was given, if it was given one."""
        return self.environment.get("USE_IP", address) == address

    def when_stopped(self, stopped: Callable[[], None]) -> None:
        self._watchers.append(stopped)

    def install(self) -> None:
        self.stop()
        self.installed, self.offloaded, self.expired = True, False, False

    def uninstall(self) -> None:
        self.stop()
        self.installed = self.offloaded = self.expired = False

    def offload(self) -> None:
        self.stop()
        self.offloaded = True

    def expire(self) -> None:
        self.stop()
        self.expired = True
