"""What people and the recorder see of a phone, and how a person handles it."""
