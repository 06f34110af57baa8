"""Simulated fights (O1–O4): the real rules, played many times over and counted."""
