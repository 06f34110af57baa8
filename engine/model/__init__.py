"""What is stored and replayed: sheets, commands, events, log entries and the state they make."""
