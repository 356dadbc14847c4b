"""Decides what an agent may see and do. Pure: no I/O and no clock."""
