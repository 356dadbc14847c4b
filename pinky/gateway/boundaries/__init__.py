"""The Protocols that drivers, stores and libraries fill for the gateway."""
