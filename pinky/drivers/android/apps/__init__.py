"""A phone's apps, their logs and its files."""
