"""A phone's picture and sound, live or recorded, as a client plays them."""
