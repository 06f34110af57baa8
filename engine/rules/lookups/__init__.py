"""Numbers that follow from a sheet or the state. Nothing here rolls dice or makes events."""
