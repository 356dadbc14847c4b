"""Postgres through txpostgres. It needs the `postgres` extra, so import it only for a URL."""
