"""State and events as words or JSON: sentences, summaries, replies and the players' view."""
