"""What a task may change on a phone, and how it is put back."""
