"""An agent's side: its identity, its calls over MCP, the shim, and what `sdk` exports."""
