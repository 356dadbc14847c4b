"""The dialog that adds or changes one rule."""

from typing import Any

from pinky.client.person.desk import Values
from pinky.model.errors import PinkyError
from pinky.model.figures import counted
from pinky_console.kit import (
    Button,
    Column,
    Dialog,
    Row,
    Segmented,
    TextField,
    banner,
    foreign,
    labelled,
    list_row,
    rows,
)
from pinky_console.settings import drafts, wording
from pinky_console.settings.asking import about, agreed
from pinky_console.settings.controls import note
from pinky_console.settings.fields import AppField, Ticks, filled
from pinky_console.settings.loosening import weakens_rule
from pinky_console.settings.remote import Remote

_CHANGED = "The rules changed meanwhile, so nothing was saved. Check this rule, then save again."
_MOST_TRIED = 20


class RuleForm(Dialog):
    """`name` is the rule's in `policy`, or None for a new one."""

    def __init__(self, remote: Remote, policy: Values, name: str | None) -> None:
        self._remote, self._policy, self._name = remote, policy, name
        self._title = TextField(placeholder="What approvals and the history call it")
        self._decision = Segmented(wording.DECISIONS, "ask", height=36)
        self._apps = AppField(remote, several=True)
        self._categories, self._actions = Ticks(wording.CATEGORIES), Ticks(wording.ACTIONS)
        self._words = TextField(placeholder="One phrase a line", lines=2)
        self._news = Column(shown=False)
        super().__init__(
            "Edit rule" if name else "Add a rule",
            self._news,
            Row(
                labelled("Name", self._title, grow=1),
                labelled("Then", self._decision),
                align="start",
                gap=12,
            ),
            note("It matches when each part that you fill in does. In a part, any one will do."),
            labelled("Apps", self._apps),
            labelled("Categories of apps", self._categories),
            labelled("Actions", self._actions),
            labelled("Words on the control", self._words),
            submit=self._save,
            confirm="Save",
            beside=[Button("Try on past steps", self._try, "link")],
            width=710,
        )
        self._fill(self._stored)

    @property
    def _stored(self) -> Values:
        return drafts.find(self._policy, self._name) or drafts.BLANK

    def _fill(self, rule: Values) -> None:
        match = rule["match"]
        self._title.value, self._decision.value = rule["name"], rule["decision"]
        self._apps.field.value = ", ".join(match.get("app", ()))
        self._categories.tick(match.get("category", ()))
        self._actions.tick(match.get("action", ()))
        self._words.value = "\n".join(match.get("words", ()))

    def _typed(self) -> Values:
        words = [line.strip() for line in self._words.value.splitlines() if line.strip()]
        parts = (self._apps.apps, self._categories.ticked, self._actions.ticked, words)
        return {
            "name": self._title.value.strip(),
            "match": {key: it for key, it in zip(drafts.CONDITIONS, parts, strict=True) if it},
            "decision": self._decision.value,
        }

    def _checked(self) -> Values:
        filled(self._title, "Give the rule a name.")
        if not self._typed()["match"]:
            raise PinkyError("Give it something to match: an app, a category, an action or words.")
        return self._typed()

    async def _save(self) -> None:
        draft, latest = self._checked(), await self._remote.desk.call("policy.get")
        if latest["revision"] != self._policy["revision"]:
            self._catch_up(latest)
            raise PinkyError(_CHANGED)
        stored = drafts.find(latest, self._name)
        weakens = stored is not None and weakens_rule(stored, draft)
        if weakens:
            consequence = f"Now: {_summary(self._stored)}\nAfter: {_summary(draft)}"
            await agreed("Weaken this rule?", consequence, "Weaken")
        answers = stored and drafts.answers_about(latest, stored["name"])
        if answers and draft["name"] != self._name:
            lost = f"That drops {counted(len(answers), 'Always allow answer')} about it."
            await agreed("Rename this rule?", lost, "Rename")
        rules = drafts.placed(latest, self._name, draft)
        await self._remote.change(
            "rules.save", rules=rules, revision=latest["revision"], confirm=weakens
        )

    def _catch_up(self, latest: Values) -> None:
        """Take in the other edit, and keep what was typed on top of it."""
        opened, self._policy = self._stored, latest
        if self._stored == opened:
            news = "Only other rules changed, and saving keeps them."
        elif self._stored is drafts.BLANK:
            news, self._name = "This rule is no longer there. Saving adds it again.", None
        else:
            news = f"It now says: {_summary(self._stored)}\nBelow is that, with your changes."
            self._fill(drafts.merged(opened, self._typed(), self._stored))
        self._news.show(banner(news, title="The rules file was edited"))
        self._news.shown = True
        self.body.scroll_to(0)
        self._remote.reload()

    async def _try(self) -> None:
        async def trial(rules: list[Values]) -> Any:
            file = drafts.as_file(self._policy, rules)
            return await self._remote.desk.call("rules.try", file=file)

        self.form.complain("")
        try:
            tried = await trial(drafts.placed(self._policy, self._name, self._checked()))
            without = await trial(self._policy["rules"])
        except PinkyError as error:
            self.form.complain(str(error))
            return
        if self.mounted:
            _show_trial(tried["steps"], drafts.differences(without["changes"], tried["changes"]))


def _summary(rule: Values) -> str:
    return f"{wording.DECISIONS[rule['decision']]} · {wording.matched(rule['match'])}"


def _show_trial(steps: int, changes: list[Values]) -> None:
    def verdict(judged: Values) -> str:
        decision = wording.DECISIONS[judged["decision"]]
        return f"{decision} ({foreign(judged['rule'])})" if judged["rule"] else decision

    summary = f"{len(changes):,} of the last {counted(steps, 'step')} would go differently."
    shown = [
        list_row(
            foreign(each["description"]),
            f"{verdict(each['now'])} instead of {verdict(each['was'])}",
        )
        for each in changes[:_MOST_TRIED]
    ]
    Dialog(
        "With this rule",
        about(summary if steps else "The history has no steps to try it on yet."),
        shown and rows(shown),
        width=480,
    ).open()
