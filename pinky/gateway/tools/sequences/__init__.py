"""Several steps for one call: batches, and the replay of flows."""
