"""What both doors need of HTTP: sockets, limits, and Host and Origin checks."""
