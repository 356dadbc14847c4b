"""Plain adb: only the commands that Android ships."""
