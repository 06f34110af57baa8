"""Making and editing a combatant: its fields, the command that they stand for, and the keys."""
