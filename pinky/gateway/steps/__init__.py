"""The one pipeline: every input of an agent's is judged, recorded and sent from here."""
