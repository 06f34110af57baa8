"""The `winded` subcommands that need no screen."""
