"""Typed building blocks that any rule can call. None of them sees the typed command."""
