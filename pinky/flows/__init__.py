"""A task that can be done again with no model. Pure: no I/O and no clock."""
