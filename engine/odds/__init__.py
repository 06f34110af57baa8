"""Simulated fights: the real rules, played many times over and counted (rules O1–O4)."""
