"""Takes secrets out of a screen before anything is made from it. See docs/safety/redaction.md."""

from pinky.policy.redaction.own_page import shows_pinky
from pinky.policy.redaction.screen import Redacted, redact, shows_other_apps

__all__ = ["Redacted", "redact", "shows_other_apps", "shows_pinky"]
