"""Finds pickers and sliders, and works out the touches that set them. See docs/pickers.md."""
