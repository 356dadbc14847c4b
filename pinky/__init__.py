"""Pinky lets an agent operate a phone while a person approves the risky steps."""

__version__ = "0.1.0"
