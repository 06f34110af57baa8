- name: Sump Lurker
  armour_class: 5
  hit_dice: 3*
  attacks: [2 claws (1d4), bite (1d8 + paralysis)]
  morale: 9
  xp: 1150
  notes: Regenerates 2 hp a round. Only harmed by silver. It hates bells.
