"""Makes a file of one task, piece by piece: a report, JSON or its video."""
