"""What policy is given besides the screen: the rules, the day's spending and the secrets."""
