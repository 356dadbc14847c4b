"""One call of an action tool, as the pipeline takes it."""

import hashlib
import json
from collections.abc import Mapping
from typing import Any

from attrs import field, frozen

SETTLE_SECONDS = 3.0


@frozen(kw_only=True)
class Call:
    tool: str
    arguments: Mapping[str, Any] = field(repr=False)  # The tool's own: what it is to do.
    device: str | None = None
    intent: str = ""
    approval_id: str | None = None
    settle_limit: float = SETTLE_SECONDS
    looks: bool = True  # False for a step that has nothing to do with the screen.
    may_ask: bool = True  # Else an input that would ask is refused.
    # With one, a step that outlasts its call goes on, and takes it as an approval_id.
    ticket: str | None = None

    @property
    def binding(self) -> str:
        """Equal for two calls exactly when one approval may cover both."""
        canonical = json.dumps([self.tool, self.arguments], sort_keys=True)
        return hashlib.sha256(canonical.encode()).hexdigest()
