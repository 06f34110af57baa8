"""From one monster's labelled fields to a `StatBlock`, whatever layout they came in.

`read_block` takes these steps.

1. `levels` gives hit dice to one that has a level instead, and `sizes` picks one of a range.
2. `field_readers` reads the numbers.
3. `attack_routine` reads the attacks: `attack_lists` splits them up, `damage_dice` reads their
   dice, and `attack_pairing` gives each attack its damage.
4. `powers` gathers what will run: `traits` from its prose, and `riders` on its attacks.
5. `namesake` adds whatever more the bestiary's monster of that name has.
6. All that is left becomes its note.
"""
