"""Shows an explanation, as text or as a picture."""
