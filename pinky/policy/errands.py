"""How each kind of errand is asked about, whatever the preset."""

from attrs import frozen

from pinky.model.effects import Action
from pinky.model.errands import Errand, Purpose
from pinky.model.verdicts import Ask, Lift


@frozen
class Terms:
    lift: Lift | None  # How long an answer may hold. None when it does not ask.
    changes: bool = True  # Read-only mode refuses it even when it would not ask.
    changes_the_phone: bool = True  # A call that then fails says that input was sent.
    per_app: bool = True  # A standing answer is for one app, and not for the whole phone.
    actions: frozenset[Action] = frozenset()  # For a person's own rules to match.
    signed: bool = False  # A standing answer is for one signer of that app.
    may_be_harmless: bool = False  # Else it asks whatever the errand says of itself.


TERMS = {
    Purpose.SETTINGS: Terms(Lift.ALWAYS, per_app=False, may_be_harmless=True),
    Purpose.LOGS: Terms(Lift.ALWAYS, changes=False, may_be_harmless=True, changes_the_phone=False),
    Purpose.INSTALL: Terms(Lift.ALWAYS, actions=frozenset({Action.INSTALL_APP}), signed=True),
    Purpose.UNINSTALL: Terms(Lift.TASK, actions=frozenset({Action.INSTALL_APP})),
    Purpose.STOP_APP: Terms(None),
    Purpose.COPY_FILES: Terms(Lift.TASK, per_app=False),
    Purpose.FETCH_FILES: Terms(None, per_app=False, changes_the_phone=False),
    Purpose.RECORDING: Terms(Lift.ONCE, changes=False, changes_the_phone=False),
    Purpose.FILL: Terms(Lift.ONCE),
    Purpose.QUESTION: Terms(Lift.ONCE),
}


def own_ask(errand: Errand) -> Ask | None:
    terms = TERMS[errand.purpose]
    if terms.lift is None or (errand.harmless and terms.may_be_harmless):
        return None
    # An answer that names no app or no signer would cover every other unknown one.
    nameless = terms.per_app and not (errand.app and errand.app.id)
    unsigned = terms.signed and not errand.signer
    return Ask(errand.purpose.value, Lift.ONCE if nameless or unsigned else terms.lift)
