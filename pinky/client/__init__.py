"""Reaches a running gateway: as a person over RPC, or as an agent over MCP."""
