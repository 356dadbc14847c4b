"""adb's two wire protocols, from the side that answers."""
