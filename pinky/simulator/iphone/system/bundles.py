"""The bundle ids of Apple's own apps, and where any app's bundle lies."""

from uuid import NAMESPACE_DNS, uuid5

from pinky.simulator.apps.app import App

SPRINGBOARD = "com.apple.springboard"
SETTINGS = "com.apple.Preferences"
SAFARI = "com.apple.mobilesafari"
APP_STORE = "com.apple.AppStore"
CONTACTS = "com.apple.MobileAddressBook"


def built_in(app: App) -> bool:
    return app.package.startswith("com.apple.")


def folder_of(app: App) -> str:
    if app.package == SPRINGBOARD:
        return "/System/Library/CoreServices/SpringBoard.app"
    name = app.name.replace(" ", "")
    if built_in(app):
        return f"/Applications/{name}.app"
    container = str(uuid5(NAMESPACE_DNS, app.package)).upper()
    return f"/private/var/containers/Bundle/Application/{container}/{name}.app"


def program_of(app: App) -> str:
    folder = folder_of(app)
    return f"{folder}/{folder.rpartition('/')[2].removesuffix('.app')}"


def program_name(app: App) -> str:
    return program_of(app).rpartition("/")[2]
