"""From terms as users give them to synsets: look-up, morphology, languages and options."""
