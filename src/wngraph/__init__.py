"""How similar two words or concepts are, and why."""
