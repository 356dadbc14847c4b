"""The phones that the gateway holds."""
