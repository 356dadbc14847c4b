"""What an agent has done to a phone other than by working its screen."""

from enum import StrEnum

from attrs import field, frozen

from pinky.model.phones import App


class Purpose(StrEnum):
    """Each value is the name of the built-in rule about it."""

    SETTINGS = "Phone settings"
    LOGS = "App logs"
    INSTALL = "Installing from the computer"
    UNINSTALL = "Uninstalling"
    STOP_APP = "Stopping an app"
    COPY_FILES = "Copying files"
    FETCH_FILES = "Fetching files"
    RECORDING = "Recordings"
    FILL = "Saved credentials"
    QUESTION = "The agent's question"


@frozen(kw_only=True)
class Errand:
    purpose: Purpose
    action: str  # In plain words, for the card and the history. Never the agent's own.
    details: str = field(default="", repr=False)  # Pinky's facts, or a question's own words.
    app: App | None = None  # The one it is about.
    signer: str = ""  # Of the app to be installed.
    harmless: bool = False  # It does not ask by itself, as for a development build's logs.
