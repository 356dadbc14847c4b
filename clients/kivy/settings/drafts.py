"""A rule that is being edited, and how it goes back among the file's. No window and no network."""

import base64
import json
from collections.abc import Sequence

from pinky.client.person.desk import Values

CONDITIONS = ("app", "category", "action", "words")
BLANK: Values = {"name": "", "match": {}, "decision": "ask"}

_SWITCHES = ("mask_codes", "passwords_on_virtual_phones")
_APP_LISTS = ("blocked_apps", "read_only_apps")
_FILE_KEYS = ("preset", "mode", "phones", *_APP_LISTS, "rate_limits", *_SWITCHES)
_ANSWER_KEYS = ("rule", "with", "app", "app_name", "each", "daily", "agent", "phone", "signer")


def find(policy: Values, name: str | None) -> Values | None:
    return next((each for each in policy["rules"] if each["name"] == name), None)


def placed(policy: Values, name: str | None, draft: Values) -> list[Values]:
    """The rules with `draft` instead of the one called `name`, or else after them all."""
    if find(policy, name) is None:
        return [*policy["rules"], draft]
    return [draft if each["name"] == name else each for each in policy["rules"]]


def merged(opened: Values, typed: Values, latest: Values) -> Values:
    """`latest`, with only what the person changed since the rule was `opened`."""

    def condition(key: str) -> Sequence[str]:
        was, mine, theirs = (each["match"].get(key, []) for each in (opened, typed, latest))
        kept = [each for each in theirs if each in mine or each not in was]
        return [*kept, *(each for each in mine if each not in was and each not in kept)]

    return {
        **{it: (latest if typed[it] == opened[it] else typed)[it] for it in ("name", "decision")},
        "match": {key: values for key in CONDITIONS if (values := condition(key))},
    }


def answers_about(policy: Values, name: str) -> list[Values]:
    return [it for it in policy["always_allow"] if name in (it["rule"], *it.get("with", ()))]


def as_file(policy: Values, rules: Sequence[Values]) -> str:
    """What rules.yaml would hold with these rules, in base64 for `rules.try`. JSON is YAML too."""
    gone = {each["name"] for each in policy["rules"]} - {each["name"] for each in rules}
    dropped = [answer for name in gone for answer in answers_about(policy, name)]
    file = {
        **{key: policy[key] for key in _FILE_KEYS},
        "always_allow": [
            {key: each[key] for key in _ANSWER_KEYS if key in each}
            for each in policy["always_allow"]
            if each not in dropped
        ],
        "rules": rules,
    }
    return base64.b64encode(json.dumps(file, ensure_ascii=False).encode()).decode()


def differences(without: Sequence[Values], with_draft: Sequence[Values]) -> list[Values]:
    """Each trial is against the past, so it also holds what other changes since have done."""
    before, after = (
        {(it["task_id"], it["number"]): it for it in each} for each in (without, with_draft)
    )
    steps = [
        {
            **step,
            "was": before[key]["now"] if key in before else step["was"],
            "now": after[key]["now"] if key in after else step["was"],
        }
        for key, step in (after | before).items()
    ]
    return [each for each in steps if each["was"] != each["now"]]
