"""The actions in force: deciding a new one, undo and redo, and correcting the past."""
