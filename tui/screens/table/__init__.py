"""The screen on which the game is played, and the prompts at its foot.

Each module imports only those after it: screen, key_actions and missing_colon, command_line,
other_screens and pasting, game, roll_prompt and background_job, view.
"""
