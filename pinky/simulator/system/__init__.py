"""The part of Android between apps and input: windows, focus, the keyboard and the lock."""
