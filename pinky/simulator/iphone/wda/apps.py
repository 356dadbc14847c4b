"""Status, the session, its settings, and apps (FBSessionCommands.m)."""

from pinky.simulator.iphone.wda.routing import Call, Json, Prefix, Routes, WdaError, runner_error
from pinky.simulator.iphone.wda.session import SESSION_SETTINGS, Session

ROUTES = Routes()
_NOT_RUNNING, _IN_BACKGROUND, _IN_FOREGROUND = 1, 3, 4  # XCUIApplicationState.


@ROUTES.on("GET /status", Prefix.NONE)
def status(call: Call) -> Json:
    return {
        "ready": True,
        "message": "WebDriverAgent is ready to accept commands",
        "state": "success",
        "os": {"name": "iOS", "version": call.phone.version, "testmanagerdVersion": 65535},
        "ios": {"ip": None},
        "build": {
            "version": "16.12.7",
            "productBundleIdentifier": call.phone.runner.bundle_id.removesuffix(".xctrunner"),
        },
        "device": "iphone",
    }


@ROUTES.on("POST /session", Prefix.NONE)
def create_session(call: Call) -> Json:
    end_session(call)
    phone, given = call.phone, call.body.get("capabilities")
    if not isinstance(given, dict):
        raise WdaError("session not created", "'capabilities' is mandatory to create a new session")
    capabilities = given.get("alwaysMatch", {}) | next(iter(given.get("firstMatch", [])), {})
    phone.wda.settings.update(SESSION_SETTINGS)
    for name in ("waitForIdleTimeout", "maxTypingFrequency", "shouldUseCompactResponses"):
        phone.wda.settings[name] = capabilities.get(name, SESSION_SETTINGS[name])
    if bundle_id := capabilities.get("bundleId"):
        if bundle_id not in phone.screen.apps or phone.screen.locked:
            raise WdaError("session not created", f"Cannot launch {bundle_id} application.")
        _terminate(call, bundle_id)
        phone.open(bundle_id)
    elif phone.faults.session_goes_home:
        go_home(call)
    phone.wda.session = Session(phone.wda.settings, bundle_id)
    return describe_session(call)


@ROUTES.on("GET ")
def describe_session(call: Call) -> Json:
    session = call.phone.wda.session
    capabilities = {"device": "iphone", "sdkVersion": call.phone.version}
    return {"sessionId": session and session.id, "capabilities": capabilities}


@ROUTES.on("DELETE ")
def end_session(call: Call) -> None:
    session, call.phone.wda.session = call.phone.wda.session, None
    if session:
        call.phone.wda.abandon_requests(session)
        if session.bound_app:
            _terminate(call, session.bound_app)


@ROUTES.on("GET /appium/settings")
@ROUTES.on("POST /appium/settings")
def configure(call: Call) -> Json:
    """Names that it does not know are ignored."""
    settings, given = call.phone.wda.settings, call.body.get("settings", {})
    if not isinstance(given, dict):
        raise WdaError("invalid argument", "settings must be a dictionary")
    settings.update({name: value for name, value in given.items() if name in settings})
    return settings


@ROUTES.on("GET /wda/activeAppInfo", Prefix.OPTIONAL)
def active_app(call: Call) -> Json:
    if call.phone.faults.null_focus.strikes():
        raise WdaError("unknown error", "attempt to insert nil object from objects[1]")
    # The name is the app's accessibility identifier, which few apps set.
    return _process(call, call.active_app) | {
        "name": "",
        "processArguments": {"args": [], "env": {}},
    }


@ROUTES.on("GET /wda/apps/list")
def active_apps(call: Call) -> list[Json]:
    screen = call.phone.screen
    showing = [screen.focused_package, *([] if screen.locked else [screen.front.package])]
    return [_process(call, bundle_id) for bundle_id in dict.fromkeys(showing)]


@ROUTES.input("POST /wda/apps/launch")
@ROUTES.input("POST /wda/apps/activate")
def launch(call: Call) -> None:
    if call.body["bundleId"] in call.phone.screen.apps and not call.phone.screen.locked:
        call.phone.open(call.body["bundleId"], call.body.get("arguments", ()))


@ROUTES.input("POST /wda/apps/terminate")
def terminate(call: Call) -> bool:
    return _terminate(call, call.body["bundleId"])


@ROUTES.on("POST /wda/apps/state")
def state(call: Call) -> int:
    bundle_id = call.body["bundleId"]
    if call.phone.pid(bundle_id) is None:
        return _NOT_RUNNING
    showing = any(app["bundleId"] == bundle_id for app in active_apps(call))
    return _IN_FOREGROUND if showing else _IN_BACKGROUND


@ROUTES.input("POST /wda/homescreen", Prefix.NONE)
def go_home(call: Call) -> None:
    if not call.phone.screen.locked:
        call.phone.open(call.phone.screen.launcher.package)


@ROUTES.input("POST /url")
def open_url(call: Call) -> None:
    screen, url = call.phone.screen, call.body.get("url")
    if not url:
        raise WdaError("invalid argument", "URL is required")
    if not url.startswith(("http://", "https://")):
        raise runner_error(f"No application can open '{url}'")
    if not screen.locked:
        with screen.acting():
            screen.open_link(url)


def _process(call: Call, bundle_id: str) -> Json:
    return {"bundleId": bundle_id, "pid": call.phone.pid(bundle_id)}


def _terminate(call: Call, bundle_id: str) -> bool:
    screen, running = call.phone.screen, call.phone.pid(bundle_id) is not None
    if running:
        with screen.acting():
            screen.stop(screen.apps[bundle_id])
    return running
