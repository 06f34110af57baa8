"""The app's screens: the table, replay, odds, the players' view and the campaign menu."""
