"""The command language: from typed text to a resolved command."""
