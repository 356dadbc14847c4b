"""The pipe to a phone's worker. The worker imports this package, so it imports nothing."""
