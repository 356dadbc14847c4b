"""Optional encryption at rest, below everything that reads or writes the history."""
