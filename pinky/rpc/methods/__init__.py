"""Every RPC method, with the right and the proof that it needs, and its parameters."""

from collections.abc import Mapping

from pinky.model.agents import Mode
from pinky.model.clients import PEOPLES_ROLES, Right, Role
from pinky.model.exports import ExportFormat
from pinky.model.files import MAX_FILE_BYTES
from pinky.model.history import Moment, Outcome
from pinky.model.inputs import Key
from pinky.model.steering import MAX_FINGERS, Button, Phase
from pinky.model.verdicts import Lift
from pinky.policy.rules import Preset
from pinky.rpc.backend import Method, Proof
from pinky.rpc.methods import (
    account,
    agents,
    approvals,
    credentials,
    downloads,
    flows,
    gateway,
    history,
    inspecting,
    mirror,
    people,
    phones,
    push,
    recordings,
    replaying,
    rules,
    searching,
    setup,
    uploads,
)
from pinky.rpc.params import (
    CLIPBOARD,
    FILE,
    FLAG,
    ID,
    LIST,
    NAME,
    NAMES,
    OBJECT,
    PIECE,
    TEXT,
    TIME,
    count,
    one_of,
    within,
)

WATCH, ANSWER, MANAGE, GOVERN = Right.WATCH, Right.ANSWER, Right.MANAGE, Right.GOVERN
KEY, SEE, ACT, STEER = Proof.KEY, Proof.SEE, Proof.ACT, Proof.STEER

_ROLE = one_of(PEOPLES_ROLES)
_SIDE, _OFFSET, _NOTCHES = count(16384), within(100_000), within(1000)
_PLACE = {"device": ID, "x": _OFFSET, "y": _OFFSET, "width": _SIDE, "height": _SIDE}
_UPLOAD = {"upload": count(2**32 - 1)}
_DOWNLOAD = {"download": count(2**32 - 1)}
_PAGE = {"limit": count(1000), "before": TIME, "device": ID}
_SEARCH = {
    **_PAGE,
    **dict.fromkeys(("agent", "gateway"), NAME),
    **dict.fromkeys(("query", "cursor", "decided_by"), TEXT),
    "limit": count(100),
    "outcome": one_of(Outcome),
    "since": TIME,
    "asked": FLAG,
}

METHODS: Mapping[str, Method] = {
    "status.get": Method(WATCH, KEY, phones.status),
    # A note reaches the agent as the person's own words.
    "approvals.deny": Method(
        ANSWER, KEY, approvals.deny, {"id": ID}, {"note": TEXT}, needs_seeing="note"
    ),
    "phones.pause": Method(ANSWER, KEY, phones.pause, {"device": ID}),
    "tasks.stop": Method(ANSWER, KEY, phones.stop, {"device": ID}),
    "tasks.stop_all": Method(ANSWER, KEY, phones.stop_all),
    "flows.stop": Method(ANSWER, KEY, replaying.stop, {"run": ID}),
    "session.unlock": Method(WATCH, SEE, account.unlock),
    "session.get": Method(WATCH, KEY, account.session),
    "session.attend": Method(WATCH, SEE, account.attend, {"present": FLAG}),
    "push.get": Method(WATCH, SEE, push.get),
    "push.subscribe": Method(WATCH, ACT, push.subscribe, {"subscription": OBJECT}),
    "push.unsubscribe": Method(WATCH, ACT, push.unsubscribe),
    "push.test": Method(WATCH, SEE, push.test),
    "notify.test": Method(GOVERN, ACT, push.test_all),
    "approvals.recent": Method(WATCH, SEE, approvals.recent),
    "approvals.list": Method(WATCH, SEE, approvals.waiting),
    "approvals.screenshot": Method(WATCH, SEE, approvals.screenshot, {"id": ID}),
    "history.list": Method(WATCH, SEE, history.tasks, {}, _PAGE, even_absent=True),
    "history.export": Method(
        WATCH, SEE, history.export, {"id": ID}, {"limit": count(1000), "skip": count(10**9, 0)}
    ),
    "history.download": Method(
        WATCH, SEE, downloads.begin, {"id": ID, "format": one_of(ExportFormat)}, {"video": FLAG}
    ),
    "downloads.read": Method(WATCH, SEE, downloads.read, _DOWNLOAD),
    "downloads.cancel": Method(WATCH, SEE, downloads.cancel, _DOWNLOAD),
    "history.search": Method(WATCH, SEE, searching.search, {}, _SEARCH, even_absent=True),
    "history.outline": Method(WATCH, SEE, searching.describe),
    "history.screenshot": Method(
        WATCH, SEE, history.screenshot, {"step": ID, "moment": one_of(Moment)}
    ),
    "history.recording": Method(WATCH, SEE, recordings.describe, {"id": ID}),
    "history.happenings": Method(WATCH, SEE, history.happenings, {}, _PAGE, even_absent=True),
    "history.size": Method(GOVERN, SEE, history.size),
    "history.wipe": Method(GOVERN, ACT, history.wipe, {}, {"task": ID, "before": TIME}),
    "flows.list": Method(WATCH, SEE, flows.every),
    "flows.get": Method(WATCH, SEE, flows.get, {"name": NAME}),
    "flows.draft": Method(WATCH, SEE, flows.draft, {"task": ID}, {"parameters": OBJECT}),
    # A flow may be run on anybody's phone.
    "flows.save": Method(
        GOVERN,
        ACT,
        flows.save,
        {"name": NAME, "text": flows.TEXT},
        {"revision": ID, "replace": FLAG},
    ),
    "flows.remove": Method(GOVERN, ACT, flows.remove, {"name": NAME}, {"revision": ID}),
    "settings.get": Method(GOVERN, SEE, gateway.settings),
    "phones.details": Method(WATCH, SEE, inspecting.details, {"device": ID}),
    "inspect.screen": Method(WATCH, SEE, inspecting.screen, {"device": ID}, {"target": OBJECT}),
    "inspect.point": Method(WATCH, SEE, inspecting.point, _PLACE),
    "phones.list": Method(WATCH, SEE, setup.every_phone),
    "phones.screenshot": Method(
        WATCH, SEE, mirror.screenshot, {"device": ID}, {"width": count(2000)}
    ),
    "streams.watch": Method(WATCH, SEE, mirror.watch, {"device": ID}),
    "streams.listen": Method(WATCH, SEE, mirror.listen, {"device": ID}),
    "streams.leave": Method(WATCH, SEE, mirror.leave, {"stream": count(2**32 - 1)}),
    "agents.list": Method(GOVERN, SEE, agents.agents),
    "credentials.list": Method(GOVERN, SEE, credentials.saved),
    "policy.get": Method(GOVERN, SEE, rules.get),
    "apps.list": Method(GOVERN, SEE, rules.apps, {}, {"app": NAME}),
    "rules.try": Method(GOVERN, SEE, rules.trial, {"file": FILE}, {"limit": count(20000)}),
    "approvals.allow": Method(
        ANSWER,
        ACT,
        approvals.allow,
        {"id": ID},
        {"lift": one_of(Lift), "each": NAME, "daily": NAME, "scope": TEXT, "note": TEXT},
    ),
    "flows.runs": Method(WATCH, SEE, replaying.runs, {}, {"run": ID}),
    "flows.run": Method(
        ANSWER, ACT, replaying.run, {"name": NAME, "devices": NAMES}, {"parameters": OBJECT}
    ),
    "phones.take_over": Method(ANSWER, ACT, phones.take_over, {"device": ID}),
    "phones.resume": Method(ANSWER, ACT, phones.resume, {"device": ID}, {"note": TEXT}),
    "phones.unlock": Method(ANSWER, ACT, phones.unlock, {"device": ID}, {"pin": TEXT}),
    "phones.save_pin": Method(MANAGE, ACT, setup.save_pin, {"device": ID, "pin": TEXT}),
    "phones.forget_pin": Method(MANAGE, ACT, setup.forget_pin, {"device": ID}, even_absent=True),
    "phones.add": Method(GOVERN, ACT, setup.add, {}, {"device": ID, "platform": NAME}),
    "phones.rename": Method(
        MANAGE, ACT, setup.rename, {"device": ID}, {"name": NAME}, even_absent=True
    ),
    "phones.connect": Method(MANAGE, ACT, setup.connect, {"device": ID}, even_absent=True),
    "phones.disconnect": Method(MANAGE, ACT, setup.disconnect, {"device": ID}, even_absent=True),
    "phones.set_options": Method(
        MANAGE,
        ACT,
        setup.set_options,
        {"device": ID},
        {"background": FLAG, "stay_awake": FLAG, "shared": FLAG},
        even_absent=True,
    ),
    "phones.remove": Method(MANAGE, ACT, setup.remove, {"device": ID}, even_absent=True),
    "wireless.pair": Method(GOVERN, ACT, setup.pair, {"address": TEXT, "code": TEXT}),
    "wireless.offer": Method(GOVERN, ACT, setup.offer, {}, {"platform": NAME}),
    "wireless.await_scan": Method(
        GOVERN,
        ACT,
        setup.await_scan,
        {},
        {"seconds": count(setup.MOST_WAIT_SECONDS, least=0), "platform": NAME},
    ),
    "wireless.connect": Method(GOVERN, ACT, setup.reach, {"address": TEXT}, {"platform": NAME}),
    # Even with nothing to fix, the doctor tries things out.
    "doctor.gateway": Method(GOVERN, ACT, setup.examine_gateway, {}, {"fix": FLAG}),
    "doctor.phone": Method(MANAGE, ACT, setup.examine_phone, {"device": ID}, {"fix": FLAG}),
    "phones.set_mode": Method(
        MANAGE, ACT, rules.set_phone_mode, {"device": ID, "mode": one_of(Mode)}
    ),
    "tasks.set_apps": Method(MANAGE, ACT, phones.set_task_apps, {"device": ID, "apps": NAMES}),
    "agents.add": Method(
        GOVERN, ACT, agents.add_agent, {"name": NAME}, {"scope": TEXT, "phones": NAMES}
    ),
    "agents.set_phones": Method(
        GOVERN, ACT, agents.set_phones, {"agent": ID}, {"phones": NAMES, "all": FLAG}
    ),
    "agents.set_scope": Method(GOVERN, ACT, agents.set_scope, {"agent": ID, "scope": TEXT}),
    "agents.remove": Method(GOVERN, ACT, agents.remove_agent, {"agent": ID}),
    "credentials.add": Method(
        GOVERN, ACT, credentials.add, {"name": NAME, "app": NAME, "secret": TEXT}, {"web": FLAG}
    ),
    "credentials.remove": Method(GOVERN, ACT, credentials.remove, {"name": NAME}, {"app": NAME}),
    "links.create": Method(
        WATCH,
        ACT,
        people.invite,
        {},
        {"role": one_of(Role), "person": ID, "name": NAME, "scope": TEXT, "phones": NAMES},
        needs_governing=("role", "person"),
    ),
    "clients.list": Method(WATCH, SEE, people.clients),
    "clients.revoke": Method(WATCH, ACT, people.revoke, {"client": ID}),
    "people.list": Method(GOVERN, SEE, people.everyone),
    "people.add": Method(GOVERN, ACT, people.add, {"name": NAME, "role": _ROLE}, {"phones": NAMES}),
    "people.set": Method(
        GOVERN,
        ACT,
        people.change,
        {"person": ID},
        {"name": NAME, "role": _ROLE, "phones": NAMES, "all": FLAG},
    ),
    "people.reset": Method(GOVERN, ACT, people.reset, {"person": ID}),
    "people.remove": Method(GOVERN, ACT, people.remove, {"person": ID}),
    "people.set_passphrase": Method(WATCH, ACT, account.set_passphrase, {"new": TEXT}),
    "passkeys.challenge": Method(WATCH, KEY, account.challenge, {"method": ID}, {"params": OBJECT}),
    "passkeys.begin": Method(WATCH, SEE, account.begin_passkey),
    "passkeys.add": Method(WATCH, ACT, account.add_passkey, {"credential": OBJECT}),
    "passkeys.list": Method(WATCH, SEE, account.passkeys),
    "passkeys.remove": Method(WATCH, ACT, account.remove_passkey, {"id": TEXT}),
    "policy.set": Method(
        GOVERN,
        ACT,
        rules.set_options,
        {},
        {
            "preset": one_of(Preset),
            "mode": one_of(Mode),
            "mask_codes": FLAG,
            "passwords_on_virtual_phones": FLAG,
        },
    ),
    "rules.save": Method(
        GOVERN, ACT, rules.save, {"rules": LIST, "revision": ID}, {"confirm": FLAG}
    ),
    "always_allow.remove": Method(
        GOVERN,
        ACT,
        rules.take_back,
        {"rule": NAME},
        dict.fromkeys(("app", "agent", "phone", "signer"), NAME),
    ),
    "rate_limits.set": Method(GOVERN, ACT, rules.limit_rate, {"limit": OBJECT}),
    "rate_limits.remove": Method(GOVERN, ACT, rules.unlimit_rate, {"app": NAME}),
    "apps.block": Method(GOVERN, ACT, rules.block, {"app": NAME}),
    "apps.unblock": Method(GOVERN, ACT, rules.unblock, {"app": NAME}),
    "apps.set_read_only": Method(GOVERN, ACT, rules.set_read_only, {"app": NAME, "on": FLAG}),
    "notices.dismiss": Method(GOVERN, ACT, rules.dismiss, {"ids": NAMES}),
    "uploads.begin": Method(
        ANSWER,
        ACT,
        uploads.begin,
        {"device": ID, "name": TEXT, "size": count(MAX_FILE_BYTES, least=0)},
    ),
    # An upload is its connection's own, and was proved as it began.
    "uploads.add": Method(ANSWER, SEE, uploads.add, {**_UPLOAD, "data": PIECE}),
    "uploads.finish": Method(
        ANSWER, SEE, uploads.finish, _UPLOAD, {"seconds": count(uploads.MOST_WAIT_SECONDS, least=0)}
    ),
    "uploads.cancel": Method(ANSWER, SEE, uploads.cancel, _UPLOAD),
    "steer.touch": Method(
        ANSWER,
        STEER,
        mirror.touch,
        {**_PLACE, "phase": one_of([*Phase, mirror.CANCEL])},
        {"finger": count(MAX_FINGERS - 1, least=0)},
    ),
    "steer.wheel": Method(ANSWER, STEER, mirror.wheel, _PLACE, {"right": _NOTCHES, "up": _NOTCHES}),
    "steer.key": Method(ANSWER, STEER, mirror.key, {"device": ID, "key": one_of([*Key, *Button])}),
    "steer.text": Method(ANSWER, STEER, mirror.text, {"device": ID, "text": TEXT}),
    "clipboard.get": Method(ANSWER, STEER, mirror.get_clipboard, {"device": ID}),
    "clipboard.set": Method(ANSWER, STEER, mirror.set_clipboard, {"device": ID, "text": CLIPBOARD}),
}
