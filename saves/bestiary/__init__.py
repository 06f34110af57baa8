"""Monsters by name, ours and the user's, and the importers that read other people's."""
