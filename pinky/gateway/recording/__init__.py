"""Films each task, without a frame of a blocked app."""
