"""The subcommands that open a screen."""

import os
import signal
import sys
from argparse import Namespace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from winded.engine.refusal import Refusal
from winded.saves import campaign_folder, garbage_collection, log
from winded.saves.campaign import Campaign
from winded.tui.cli.output import warn
from winded.tui.input.dispatcher import KeyDispatcher
from winded.tui.screens.open_campaign import open_table, switch_to


def _need_terminal() -> None:
    if os.environ.get("TEXTUAL_DRIVER"):  # `textual serve` names one that speaks through pipes.
        return
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise Refusal("The app needs a terminal. For scripts, there are `winded run` and `show`.")


def _show(dispatcher: KeyDispatcher) -> int:
    # A kill or a closed terminal ends the app as an interrupt does: tidily, with the log kept.
    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda *_: signal.raise_signal(signal.SIGINT))
    with garbage_collection.frozen():
        from winded.tui.app import Winded  # Textual is slow to import.
    garbage_collection.collect_less_often()
    try:
        _need_terminal()
        app = Winded(dispatcher)
        app.run()
    finally:
        dispatcher.close()
        if dispatcher.page:
            dispatcher.page.stop()
        for notice in dispatcher.exit_notices:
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
    dispatcher = KeyDispatcher()
    with garbage_collection.frozen():
        switch_to(dispatcher, path)
    return _show(dispatcher)


def demo(args: Namespace) -> int:
    from winded.saves.examples import demos

    with TemporaryDirectory(prefix="winded-") as scratch:
        path, title = demos.scratch_copy(args.model, Path(scratch))
        dispatcher = KeyDispatcher()
        open_table(dispatcher, Campaign(path), f"{title} (demo)", is_demo=True)
        dispatcher.say(
            "Try a, a foe's tag, Enter. Then 4, a tag, Enter. n passes the turn; u undoes."
        )
        return _show(dispatcher)


def replay(args: Namespace) -> int:
    from winded.tui.screens.replay import ReplayScreen

    reader, dispatcher = log.read(args.file), KeyDispatcher()
    if not reader.history.actions:
        raise Refusal(f"{args.file} holds no action to replay. {reader.fault or ''}".strip())
    screen = ReplayScreen(
        dispatcher, reader.history, args.file.stem, 0, partial(switch_to, dispatcher)
    )
    screen.timeline.by_fight(1)
    dispatcher.open(screen)
    if len(screen.timeline.fights) > 1:
        screen.list_fights()
    if reader.fault:
        dispatcher.say(f"{reader.fault} The replay stops before it.", "warn")
    return _show(dispatcher)


def watch(args: Namespace) -> int:
    from winded.saves.log.follow import Follower
    from winded.tui.screens.players import WatchScreen

    dispatcher = KeyDispatcher()
    dispatcher.open(WatchScreen(dispatcher, Follower(args.file)))
    return _show(dispatcher)
