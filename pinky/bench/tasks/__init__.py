"""Pinky's own tasks, a YAML file for each."""
