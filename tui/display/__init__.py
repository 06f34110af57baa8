"""The Textual widgets that show a mode's `View`. `winded.tcss` lays them out."""
