"""What waits for a person's answer, and the answers."""
