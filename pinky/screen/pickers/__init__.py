"""Finds pickers and sliders, and works out the touches that set them.

See docs/agents/pickers.md.
"""
