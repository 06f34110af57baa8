"""The subcommands that open a screen."""

import gc
import signal
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from winded.engine.refusal import Refusal
from winded.saves import campaign_folder, log
from winded.saves.campaign import Campaign
from winded.saves.garbage_collection import uncollected
from winded.tui.cli.output import warn
from winded.tui.input.dispatcher import KeyDispatcher
from winded.tui.screens.campaigns import switch_to
from winded.tui.screens.table.screen import TableScreen


def _need_terminal() -> None:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise Refusal("The app needs a terminal. For scripts, there are `winded run` and `show`.")


@contextmanager
def _lasting() -> Iterator[None]:
    """What is made here lasts as long as the app, so no key need wait while it is searched."""
    with uncollected():
        yield
        gc.freeze()


def _show(dispatcher: KeyDispatcher) -> int:
    # A kill or a closed terminal ends the app as an interrupt does: tidily, with the log kept.
    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda *_: signal.raise_signal(signal.SIGINT))
    with _lasting():
        from winded.tui.app import Winded  # A refusal need not wait for Textual.
    try:
        _need_terminal()
        app = Winded(dispatcher)
        app.run()
    finally:
        dispatcher.close()
        for notice in dispatcher.farewell:
            warn(notice)
    return app.return_code or 0


def play(args: Namespace) -> int:
    path = campaign_folder.last() if args.file is None else Path(args.file)
    if args.file is not None and args.file == path.stem and not path.exists():
        # A bare word that is no campaign is more likely a mistyped command than a new file.
        path = campaign_folder.find(args.file)
    elif args.file is not None and not path.exists():
        path = campaign_folder.named(args.file) or path
    _need_terminal()
    dispatcher = KeyDispatcher()
    with _lasting():
        switch_to(dispatcher, path)
    return _show(dispatcher)


def demo(args: Namespace) -> int:
    from winded.saves.examples import demos

    with TemporaryDirectory(prefix="winded-") as scratch:
        path, title = demos.scratch_copy(args.model, Path(scratch))
        dispatcher = KeyDispatcher()
        dispatcher.open(TableScreen(dispatcher, Campaign(path), f"{title} (demo)"))
        dispatcher.say(
            "Try a, a foe's tag, Enter. Then 4, a tag, Enter. n passes the turn; u undoes."
        )
        return _show(dispatcher)


def replay(args: Namespace) -> int:
    from winded.tui.screens.replay import Replay

    reader, dispatcher = log.read(args.file), KeyDispatcher()
    if not reader.history.actions:
        raise Refusal(f"{args.file} holds no action to replay. {reader.fault or ''}".strip())
    mode = Replay(dispatcher, reader.history, args.file.stem, 0)
    mode.timeline.by_fight(1)
    dispatcher.open(mode)
    if len(mode.timeline.fights) > 1:
        mode.list_fights()
    if reader.fault:
        dispatcher.say(f"{reader.fault} The replay stops before it.", "warn")
    return _show(dispatcher)


def watch(args: Namespace) -> int:
    from winded.saves.log.follow import Follower
    from winded.tui.screens.players import Watch

    dispatcher = KeyDispatcher()
    dispatcher.open(Watch(dispatcher, Follower(args.file)))
    return _show(dispatcher)
