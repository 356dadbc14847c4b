"""What is served at which path, and on which of the three ports."""

from functools import partial
from typing import TYPE_CHECKING, Any

from pinky.gateway.onlooker import Onlooker
from pinky.gateway.parts import Parts
from pinky.gateway.tools.toolbox import Toolbox
from pinky.gateway.transfers import Transfers
from pinky.history.steward import Steward
from pinky.listening import Listening
from pinky.listening.ports import Routes
from pinky.mcp.reports import OwnReports
from pinky.mcp.transfers import FileDoor
from pinky.monitoring.health import Health
from pinky.monitoring.metrics import Metrics, ToolCalls
from pinky.monitoring.scraping import Scraping, read_token
from pinky.rpc.backend import Backend
from pinky.rpc.door import PeopleDoor
from pinky.rpc.enrolment import browser_routes, certificate_routes
from pinky.rpc.page import page_routes

if TYPE_CHECKING:
    from pinky.mcp.door import AgentDoor


def for_agents(
    reactor: Any, backend: Backend, parts: Parts, toolbox: Toolbox, onlooker: Onlooker
) -> tuple["AgentDoor", Routes]:
    from pinky.mcp.door import AgentDoor  # It takes a second, which a refused start is spared.

    registry = backend.identities.registry
    door = AgentDoor(reactor, toolbox, onlooker, backend.history, registry)
    reports = OwnReports(backend.exports, onlooker, parts.screenings)
    return door, {"/mcp": door, "/files": FileDoor(reactor, Transfers(parts), reports, registry)}


def for_monitors(
    reactor: Any, backend: Backend, steward: Steward, calls: ToolCalls, people: PeopleDoor
) -> Routes:
    health = Health(
        reactor,
        state=partial(backend.identities.database.query, "SELECT 1 FROM clients LIMIT 1"),
        history=steward.probe,
    )
    metrics = Metrics(
        reactor,
        backend.control,
        calls,
        health,
        outcomes=backend.history.outcomes,
        connections=lambda: people.connected,
    )
    token = read_token(backend.settings.metrics_token_file)
    return {"/health": health, "/metrics": Scraping(metrics, token)}


def serve(
    reactor: Any,
    listening: Listening,
    backend: Backend,
    people: PeopleDoor,
    agents: Routes,
    monitors: Routes,
) -> Listening:
    doors = {**agents, "/rpc": people}
    return listening.serve(
        main={**doors, **certificate_routes(reactor, backend.identities)},
        web={
            **doors,
            **browser_routes(backend.identities),
            **page_routes(),
            **listening.trust_routes(),
            **monitors,
        },
        local={**agents, **monitors},
        troubled=backend.control.troubles.note,
    )
