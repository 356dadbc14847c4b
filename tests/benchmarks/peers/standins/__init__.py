"""The programs that the peers put on a phone, as the simulated phone would run them."""
