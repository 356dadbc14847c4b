"""What becomes of each text column of the history. A test fails for one that is in neither list."""

SEALED = {
    "tasks": ("task", "summary"),
    "steps": (
        "arguments",
        "intent",
        "description",
        "standing",
        "judgements",
        "result",
        "touch",
        "target",
    ),
    # Whoever has a digest of plain text can test guesses against it.
    "approvals": ("binding", "rule", "amount", "note"),
    "media": ("sha256",),
    "happenings": ("detail",),
}

# Ids, Pinky's own words, and the names of agents, phones and people.
PLAIN = {
    "tasks": ("id", "gateway", "agent_id", "agent", "device", "device_name", "outcome"),
    "steps": ("id", "gateway", "task_id", "tool", "status", "veil"),
    "approvals": ("id", "gateway", "step_id", "state", "lift", "decided_by"),
    "media": ("id", "gateway", "task_id", "step_id", "kind", "path"),
    "happenings": ("id", "gateway", "device", "device_name", "kind", "who"),
    "encryption": ("state", "key_id", "wrapped_key", "done_table", "done_id"),
    "search_backlog": ("task_id",),
    "search_entries": ("task_id", "step_id", "terms"),  # It has no rows under encryption.
    "spent_approvals": ("id", "gateway", "agent_id", "status"),
    "gateways": ("id", "name"),
    "founder": ("gateway",),
    "segments": ("id", "gateway", "task_id", "codec"),
    "cuts": ("id", "gateway", "task_id", "reason"),
    "calendars": ("id",),
    "leaving_tasks": ("id", "gateway"),
    "moved_histories": ("id", "stamp", "media"),
}

# These stay as they are in a sealed column, so SQL may compare with them and default to them.
BLANKS = frozenset(("", "[]", "{}", "null"))
