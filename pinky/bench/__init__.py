"""`pinky bench`: tasks that the phone grades. See docs/bench.md."""
