"""`pinky bench`: tasks that the phone grades. See docs/agents/bench.md."""
