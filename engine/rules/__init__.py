"""Every rule of the game. Comments name them by their numbers in docs/rules.md."""
