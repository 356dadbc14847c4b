"""Finds iPhones, sets them up, and says why one cannot be used."""
