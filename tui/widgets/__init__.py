"""What is drawn. Nothing here works out a rule."""
