"""Everything that a person touches: the app, the `winded` command, the players' views."""
