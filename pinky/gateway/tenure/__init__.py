"""Who has each phone: an agent under a lease, or a person."""
