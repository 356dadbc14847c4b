"""Flows: making, editing and running them."""
