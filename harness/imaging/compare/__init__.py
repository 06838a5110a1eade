"""Which pixels of a picture differ from its golden, and how to say so."""
