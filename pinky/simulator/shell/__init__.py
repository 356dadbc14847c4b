"""Android's shell and the commands it runs."""
