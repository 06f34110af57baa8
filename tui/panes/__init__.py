"""What is on the screen, as lines of text. Nothing here imports Textual or knows a rule."""
