"""What the keys mean. One mode at a time takes every key, in order."""
