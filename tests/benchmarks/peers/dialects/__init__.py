"""How each MCP server is asked for the agent's few moves, in its cheapest correct way.

A dialect knows of the phone only what its server's results say.
"""

from attrs import frozen


@frozen
class Element:
    label: str
    target: object  # What its server wants to be told, in order to touch it.
    is_field: bool = False
    is_checked: bool = False
