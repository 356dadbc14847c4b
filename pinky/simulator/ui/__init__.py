"""A small widget toolkit: one layout gives both the accessibility tree and the pixels."""
