"""The approvals page: static files that the gateway serves."""
