"""The people's door: JSON-RPC over WebSockets, enrolment and the page."""
