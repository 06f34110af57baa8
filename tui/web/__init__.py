"""The players' view as a web page."""
