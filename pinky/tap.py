"""`twistd pinky`: its options, and the wiring of the parts."""

import asyncio
import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from twisted.application.service import IService, MultiService
from twisted.internet import asyncioreactor
from twisted.internet.defer import Deferred, maybeDeferred
from twisted.logger import Logger
from twisted.python import usage

from pinky import ocr
from pinky.gateway.approvals.admissions import Admissions
from pinky.gateway.onlooker import Onlooker
from pinky.gateway.parts import Parts, Timeouts
from pinky.gateway.people.control import Control
from pinky.gateway.people.handling import Handling
from pinky.gateway.phones.platforms import Platforms
from pinky.gateway.phones.setup import Setup
from pinky.gateway.rules.credentials import Credentials
from pinky.gateway.steps.pipeline import Pipeline
from pinky.gateway.tools.toolbox import Toolbox
from pinky.history.opening import open_database
from pinky.history.reels import Reels
from pinky.history.reports.exporting import Exports
from pinky.history.retention import Retention
from pinky.history.search.indexing import Indexer
from pinky.history.search.searching import Search
from pinky.history.steward import Steward
from pinky.history.store import SqlHistory
from pinky.history.team import Team
from pinky.home import Home, forget_passphrases
from pinky.identity.credentials import CredentialMemory
from pinky.identity.folder import Identities
from pinky.identity.memory import StateMemory
from pinky.identity.ownership import Ownership
from pinky.identity.phones import PhoneMemory
from pinky.identity.vault import open_vault
from pinky.listening import Listening
from pinky.model.errors import PinkyError
from pinky.monitoring.decisions import log_decisions
from pinky.monitoring.logs import choose_logger
from pinky.monitoring.metrics import ToolCalls
from pinky.notify.notifier import Notifier
from pinky.rpc.backend import Backend
from pinky.rpc.door import PeopleDoor
from pinky.service import routes
from pinky.service.encrypting import Encryption
from pinky.service.heap import Tidier, tune_memory
from pinky.service.lifecycle import GatewayService, Hooks, lock_folder
from pinky.service.machine import examine_machine
from pinky.service.platforms import demo_default, platforms_for
from pinky.settings import HELP, flag_for, load_settings
from pinky.storage.files import EditedFiles
from pinky.storage.flows import FlowFolder
from pinky.storage.folders import LocalFolders
from pinky.threads import Threads, usable_cores
from pinky.video.decoding import Decoder
from pinky.video.stills import Stills
from pinky.video.thumbnails import Thumbnails

_log = Logger()


class Options(usage.Options):
    longdesc = "Runs the Pinky gateway on the data folder that PINKY_HOME names."
    optFlags = (("demo", None, "Use simulated phones instead of real ones."),)
    optParameters = tuple((flag_for(name)[2:], None, None, text) for name, text in HELP.items())

    def postOptions(self) -> None:
        # `makeService` is too late: by then `twist` has installed the default reactor.
        installed = sys.modules.get("twisted.internet.reactor")
        if installed is None:
            asyncio.set_event_loop(asyncio.SelectorEventLoop())
            asyncioreactor.install(asyncio.get_event_loop())
            tune_memory()
        elif not isinstance(installed, asyncioreactor.AsyncioSelectorReactor):
            sys.exit("pinky: Pinky needs the asyncio reactor. Leave --reactor out.")
        choose_logger(self.parent)
        # Before twistd finds its own pid file, and suggests a second one.
        home = Home.from_environment()
        with _exiting_on_error():
            if home.lock.exists():
                lock_folder(home).release()


@contextmanager
def _exiting_on_error() -> Iterator[None]:
    try:
        yield
    except (PinkyError, OSError) as error:
        sys.exit(f"pinky: {error}")


def makeService(options: Options) -> IService:
    from twisted.internet import reactor

    forget_passphrases()
    flags = {name: text for name in HELP if (text := options[flag_for(name)[2:]]) is not None}
    with _exiting_on_error():
        return _build(reactor, Home.from_environment(), flags, demo=options["demo"])


def _build(reactor: Any, home: Home, flags: dict[str, str], *, demo: bool) -> IService:
    """Whatever a person can get wrong fails here, before twistd leaves the terminal."""
    settings = load_settings(home.settings, flags)
    identities = Identities.open(reactor, home)
    with lock_folder(home):
        records = open_database(reactor, settings.history_url or home.history)
        encryption = Encryption(reactor, home, settings, records)
        sealing = encryption.gatekeeper(identities.gateway_id)
        listening = Listening(reactor, home, settings, identities.authority)
    at = listening.addresses

    disk = Threads(reactor, "The disk", 2)
    decoder = Decoder()
    cores = usable_cores()
    stills = Stills(
        Threads(reactor, "The image encoder", min(2, cores)),
        # It leaves the steps a core, or else gives way to them.
        Threads(reactor, "The history's image encoder", 2 if cores > 2 else 1, gives_way=cores < 2),
        decoder,
    )
    thumbnails = Thumbnails(Threads(reactor, "The live screen's encoder", 1))
    recognizer = ocr.Ocr(reactor, decoder) if settings.ocr and ocr.available() else None
    media = settings.media_folder or home.media
    history = SqlHistory(records, identities.gateway_id, media, disk, sealing)
    searching = (reactor, history.database, history.sealing, Threads(reactor, "The search", 2))
    phone_memory = PhoneMemory(identities.database)
    vault = open_vault(
        Threads(reactor, "The keyring", 1),
        identities.gateway_id,
        home.secrets,
        settings.secrets_key_file,
    )
    folders = LocalFolders(home.files, Threads(reactor, "The files folder", 4))
    flows = FlowFolder(home.flows, Threads(reactor, "The flows folder", 2))
    parts = Parts.assemble(
        reactor,
        Timeouts(
            approval=settings.approval_timeout,
            call=settings.call_timeout,
            idle=settings.idle_timeout,
            quiet=settings.quiet_time,
        ),
        history=history,
        memory=StateMemory(identities.database),
        preferences=phone_memory,
        credentials=Credentials(vault, CredentialMemory(identities.database)),
        files=EditedFiles(home.path, disk),
        folders=folders,
        flows=flows,
        darkroom=stills,
        recognizer=recognizer,
        own_addresses=listening.page_addresses,
        default_phone=settings.default_phone or (demo_default() if demo else ""),
    )
    pipeline, admissions = Pipeline(parts), Admissions(parts)
    platforms = platforms_for(reactor, home, settings, parts.phones, disk, phone_memory, demo=demo)
    phones = MultiService()
    for platform in platforms.values():
        phones.addService(platform)
    machine = partial(
        examine_machine,
        disk,
        home,
        listening.examine,
        partial(encryption.examine, sealing),
        lambda: steward.examine(),
        ocr_wanted=settings.ocr,
        recognizer=recognizer,
    )
    setup = Setup(parts, pipeline.halt, Platforms(platforms), vault, machine)
    handling = Handling(parts, vault, thumbnails)
    control = Control(parts, pipeline, admissions, handling, setup)
    if settings.record:
        filming = Threads(reactor, "The recordings' disk", 1)
        reels = Reels(reactor, history, identities.gateway_id, filming)
        control.recorder.start(reels.reel_for, listening.page_addresses)

    name = settings.gateway_name or next(iter(settings.hostnames), socket.gethostname())
    team = Team(
        history.database, identities.gateway_id, name, media, Threads(reactor, "The media", 1)
    )
    steward: Steward = Steward(reactor, history, team, control.troubles.note, parts.events.publish)
    control.subscribe(steward.hear)
    notifier = Notifier(reactor, settings, identities, control, at.web_url, control.troubles.note)

    onlooker = Onlooker(parts)
    history.stamp_steps(onlooker.veil_of_step)
    exports = Exports(reactor, history)
    history.wiper.look_in(home)
    retention = Retention(
        reactor,
        history,
        identities.gateway_id,
        disk,
        settings.limits,
        control,
        media_on_a_share=settings.media_folder is not None,
    )
    backend = Backend(
        control=control,
        notifier=notifier,
        history=history,
        retention=retention,
        exports=exports,
        search=Search(*searching),
        flows=flows,
        threads=disk,
        identities=identities,
        addresses=at,
        home=home,
        settings=settings,
    )
    calls = ToolCalls()
    toolbox = Toolbox(parts, pipeline, admissions, calls.note)
    agents, for_agents = routes.for_agents(reactor, backend, parts, toolbox, onlooker)
    people = PeopleDoor(reactor, backend)
    for_monitors = routes.for_monitors(reactor, backend, steward, calls, people)
    log_decisions(control)
    listeners = routes.serve(reactor, listening, backend, people, for_agents, for_monitors)

    def start_phones() -> None:
        phones.startService()
        setup.seek()

    ownership = Ownership(
        reactor, identities, at, start_phones, partial(parts.phones.troubled, "owner")
    )
    prepared = Deferred.fromCoroutine(ownership.prepare())

    async def stop_phones() -> None:
        if phones.running:
            await maybeDeferred(phones.stopService)

    async def announce() -> None:
        _log.info("Pinky is ready. Page: {at.web_url}  MCP: {at.mcp_url}", at=at)

    return GatewayService(
        reactor,
        home,
        listening.local_rpc_url,
        [
            Hooks(
                on_open=lambda: prepared,
                on_close=identities.database.close,
            ),
            Hooks(on_close=records.close),
            Hooks(on_close=sealing.close),
            steward,
            Indexer(*searching, identities.gateway_id),
            Hooks(on_open=folders.open),
            Hooks(on_close=stop_phones),
            recognizer or Hooks(),
            agents,
            people,
            control,
            retention,
            ownership,
            listeners,
            notifier,
            Tidier(reactor, stills.forget, thumbnails.forget),
            Hooks(on_open=announce),
        ],
    )
