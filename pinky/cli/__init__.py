"""The `pinky` command. Heavy imports wait until a command runs, to keep `--help` quick."""
