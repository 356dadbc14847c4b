"""What `tap.py` makes the running gateway of: its drivers, routes, checks and life cycle."""
