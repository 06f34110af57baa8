"""What the real widgets add: hints to click, scrollbars, selection, themes and the palette."""

import asyncio

import pytest
from screen import FIGHT
from textual import events

from winded.tui.app import Winded
from winded.tui.input.dispatcher import DARK, KeyDispatcher
from winded.tui.widgets import log

NOTES = [f"note number {number}" for number in range(1, 41)]


def in_the_app(screen, use):
    """Give `use` a running app on this screen's campaign, and its pilot."""

    async def run():
        app = Winded(screen.dispatcher)
        async with app.run_test() as pilot:
            await pilot.pause()
            await use(app, pilot)

    asyncio.run(run())


async def drag(pilot, *points):
    """As a terminal would report it. The pilot's own mouse goes round `App.on_event`."""
    moves = [(events.MouseMove, point) for point in points[1:]]
    for kind, (x, y) in [(events.MouseDown, points[0]), *moves, (events.MouseUp, points[-1])]:
        pilot.app.post_message(kind(None, x, y, 0, 0, 1, False, False, False))
        await pilot.pause()


async def choose(pilot, name):
    """Search the open palette, and take what comes first."""
    pilot.app.screen.query_one("Input").value = name
    options = pilot.app.screen.query_one("OptionList")
    async with asyncio.timeout(20):
        while not (options.option_count and options.get_option_at_index(0).hit.text == name):
            await pilot.pause(0.02)
    await pilot.press("enter")
    await pilot.pause()


def test_the_first_frame_is_whole(app):
    async def use(app, _):
        assert "Mira" in app.export_screenshot()

    in_the_app(app(*FIGHT), use)


def test_a_click_on_a_hint_presses_its_key(app):
    screen = app(*FIGHT).type("3c").click("do it")
    assert screen["Grub 1"]["hp"] == 6
    assert screen.click("undo")["Grub 1"]["hp"] == 9
    assert "3/4" in screen.type("v").click("←").lines[-2]
    assert "4/4" in screen.click("→").lines[-2]


def test_a_click_picks_a_target_past_the_last_letter(app):
    screen = app(
        *FIGHT[:2], *(f"add Beast{letter} hp=9" for letter in "ABCDEFGHIJKLMNOPQRSTUVWXYZ")
    )
    screen.size = (80, 60)
    assert screen.type("3").click("BeastZ").type("⏎").last == "damage BeastZ 3"


def test_a_name_in_a_frames_title_is_not_markup(app):
    screen = app('pc "[b]Al [/]" fighter 1').type("⏎")
    assert "[b]Al [/]" in screen.lines[0]


def test_the_log_puts_into_words_only_what_shows(app, monkeypatch):
    told = []
    monkeypatch.setattr(
        log, "sentence", lambda action, *_, **__: told.append(action.number) or "Told"
    )
    assert "Told" in app(*FIGHT, *NOTES)
    assert max(told) == 44
    assert len(set(told)) < 20


def test_the_logs_scrollbar_goes_back_and_selected_text_is_copied(app):
    screen = app(*FIGHT, *NOTES)

    async def use(app, pilot):
        pane = app.main.panes["log"]
        await drag(pilot, pane.vertical_scrollbar.region.offset)
        assert screen.dispatcher.top.game.selection.log_number == 44 - pane.size.height
        await pilot.press("escape")
        x, y = pane.content_region.x, pane.content_region.bottom - 1
        await drag(pilot, (x, y), (x + 40, y))
        await pilot.press("ctrl+c")
        assert app.clipboard.split()[0] == "44"
        assert app.clipboard.endswith("number 40")

    in_the_app(screen, use)


def test_the_palette_starts_a_verb_and_is_kept_from_the_players(app):
    screen = app(*FIGHT)

    async def use(app, pilot):
        await pilot.press("P", "ctrl+p")
        assert app.screen is app.main
        await pilot.press("escape", "ctrl+p")
        await choose(pilot, "damage")
        assert app.screen is app.main
        assert screen.dispatcher.top.editor.text == "damage "

    in_the_app(screen, use)


def test_a_theme_from_the_palette_is_remembered_and_t_flips_it(app):
    async def use(app, pilot):
        await pilot.press("ctrl+p")
        await choose(pilot, "theme")
        await choose(pilot, "solarized-light")
        assert KeyDispatcher().theme == "solarized-light"
        await pilot.press("T")
        assert app.theme == DARK

    in_the_app(app(*FIGHT), use)


@pytest.mark.parametrize("saved", ["no such theme", ""])
def test_an_unknown_theme_gives_the_usual_one(home, saved):
    home.mkdir(parents=True, exist_ok=True)
    (home / "theme").write_text(saved)
    assert Winded(KeyDispatcher()).theme == DARK
