"""The subcommands that open a screen."""

import os
import signal
import sys
from argparse import Namespace
from pathlib import Path
from tempfile import TemporaryDirectory

from winded.engine.refusal import Refusal
from winded.saves import campaign_folder, garbage_collection, log
from winded.saves.campaign import Campaign
from winded.tui.app import Winded
from winded.tui.cli.output import warn
from winded.tui.screens.table.game import Game


def _need_terminal() -> None:
    if os.environ.get("TEXTUAL_DRIVER"):  # `textual serve` names one that speaks through pipes.
        return
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise Refusal("The app needs a terminal. For scripts, there are `winded run` and `show`.")


def _show(app: Winded) -> int:
    # A kill or a closed terminal ends the app as an interrupt does: tidily, with the log kept.
    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda *_: signal.raise_signal(signal.SIGINT))
    garbage_collection.collect_less_often()
    try:
        _need_terminal()
        app.run()
    finally:
        app.close_game()
        if app.page:
            app.page.stop()
        for notice in app.exit_notices:
            warn(notice)
    return app.return_code or 0


def _log_to_play(argument: str | None) -> Path:
    """The log for a path or a campaign's name. With neither, the one that was open last."""
    if argument is None:
        return campaign_folder.last()
    path = Path(argument)
    if path.is_file():
        return path
    if argument != path.name or path.suffix.casefold() == campaign_folder.SUFFIX:
        return campaign_folder.named(argument) or path
    # With no folder and no `.jsonl`, what is no campaign is more likely a slip than a new file.
    return campaign_folder.find(argument)


def play(args: Namespace) -> int:
    path = _log_to_play(args.file)
    _need_terminal()
    notice = ""
    namesake = None if path.exists() else campaign_folder.named(path.stem)
    if namesake:
        notice = f"This is a new log. C opens your campaign {namesake.stem}."
    with garbage_collection.frozen():
        game = Game(Campaign(path))
    campaign_folder.note_last(path)
    return _show(Winded(game, notice))


def demo(args: Namespace) -> int:
    from winded.saves.examples import demos

    _need_terminal()  # before the log is opened, since Windows cannot delete an open file
    with TemporaryDirectory(prefix="winded-") as scratch:
        path, title = demos.scratch_copy(args.model, Path(scratch))
        notice = "Try a, a foe's tag, Enter. Then 4, a tag, Enter. n passes the turn; u undoes."
        game = Game(Campaign(path), title)
        if game.state.adventure:
            notice = "H shows this room's text, and G lists the rooms. E rolls an encounter."
        return _show(Winded(game, notice))


def replay(args: Namespace) -> int:
    from winded.tui.screens.replay.screen import ReplayScreen

    reader = log.read(args.file)
    if not reader.history.actions:
        raise Refusal(f"{args.file} holds no action to replay. {reader.fault or ''}".strip())
    return _show(Winded(ReplayScreen.of_a_file(reader)))


def watch(args: Namespace) -> int:
    from winded.saves.log.follow import Follower
    from winded.tui.screens.players import WatchScreen

    return _show(Winded(WatchScreen(Follower(args.file))))
