"""What each screen does with a key."""
