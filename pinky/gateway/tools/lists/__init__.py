"""Reading a list by swiping through it."""
