"""Leases, approvals, the action pipeline and the tools built on it."""
