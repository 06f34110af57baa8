"""The lines that are read aloud to the players.

`witness` finds what they saw happen to each combatant, `beats` turns that into what each sentence
must say, and `crowds` cuts those down to a few lines. `narrator` picks phrases from the
`phrase_book`, and `grammar` fills them in. `naming` and `nouns` say what to call each creature,
and `bodies` which phrases suit it, from the lists that `words` reads.
"""
