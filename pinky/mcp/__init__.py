"""The agents' door: MCP over Streamable HTTP."""
