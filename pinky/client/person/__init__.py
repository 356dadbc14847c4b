"""A person's side: enrolment, the RPC connection, and the state that consoles show."""
