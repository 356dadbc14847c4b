"""Finds phones, and says why one cannot be used."""
