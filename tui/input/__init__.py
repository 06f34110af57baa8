"""From the terminal's bytes to keys, and from keys to the mode that takes them."""
