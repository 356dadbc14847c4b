"""When a phone is looked at, and what of its screen each reader may have."""
