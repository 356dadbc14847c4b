"""Pinky beside mobile-mcp and agent-device. docs/peers.md has the method and the figures."""
