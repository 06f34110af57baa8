"""The lines that are read aloud to the players.

`beats` finds what they saw, `crowds` cuts that down to a few lines, `narrator` picks phrases from
the `phrase_book`, and `grammar` fills those in with the names from `nouns`.
"""
