"""What the players are told."""
