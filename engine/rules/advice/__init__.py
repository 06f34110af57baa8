"""What the referee is told unasked: what is due, and what may surprise them."""
