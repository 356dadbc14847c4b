"""Who may call: the CA, enrolled clients, one-time codes and the passphrase."""
