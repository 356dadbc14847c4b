"""An iPhone's apps, their logs and its files."""
