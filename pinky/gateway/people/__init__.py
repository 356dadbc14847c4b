"""What only people can do. No agent's door is handed any of it."""
