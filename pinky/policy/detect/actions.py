"""The sets of actions that judgements are made of."""

from pinky.model.effects import Action

Actions = frozenset[Action]

NOTHING: Actions = frozenset()
COMMIT = frozenset({Action.COMMIT})
PAYMENT = COMMIT | {Action.PAYMENT}
MESSAGE = COMMIT | {Action.SEND_MESSAGE}
CALL = frozenset({Action.CALL})
INSTALL = frozenset({Action.INSTALL_APP})
OPEN_URL = frozenset({Action.OPEN_URL})
CREDENTIAL = frozenset({Action.CREDENTIAL})
TOGGLE = frozenset({Action.TOGGLE})
EDIT = frozenset({Action.TYPE})
SECURITY = frozenset({Action.SECURITY_SETTING})
ACCOUNT = frozenset({Action.ACCOUNT_SETTING})
DEEDS = COMMIT | CALL | INSTALL | OPEN_URL  # Each is done again when its touch is.
