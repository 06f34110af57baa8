"""The players' view in a terminal: `P`, which `watch` and the replay share."""

from screen import FIGHT


def rows(screen):
    return [" ".join(line.strip("│").split()) for line in screen.lines]


def test_a_mob_is_folded_by_how_its_members_look(app):
    screen = app(
        *FIGHT, "add 30 Rat hp=4", "mark rat2,rat3,rat4 asleep", "damage rat4,rat5 4",
        "damage rat6 2",
    ).type("P")  # fmt: skip
    shown = rows(screen)
    start = next(index for index, row in enumerate(shown) if row.startswith("Rat ×28"))
    assert shown[start].startswith("Rat ×28 ●●●● steady 1 7 8 9")
    assert shown[start + 2 : start + 5] == ["●●●● steady asleep: 2 3", "●●○○ flagging 6", "2 dead"]
    assert "Grub 3 ●●●● steady" in shown


def test_the_one_of_a_mob_whose_turn_it_is_has_the_mark(app):
    screen = app(
        "rules initiative=individual", "pc Brand fighter", "add 4 Rat", "fight init=1,2,6,3,4"
    )
    assert "▶ Rat ×4 ●●●● steady ▶2 4 3 1" in rows(screen.type("P"))
