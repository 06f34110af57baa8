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
from winded.saves import log, shelf
from winded.saves.campaign import Campaign
from winded.saves.startup import uncollected
from winded.tui.commands.output import warn
from winded.tui.desk import Desk
from winded.tui.modes.campaigns import switch_to
from winded.tui.modes.table import Table


def _need_terminal() -> None:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise Refusal("The app needs a terminal. For scripts, there are `winded run` and `show`.")


@contextmanager
def _lasting() -> Iterator[None]:
    """What is made here lasts as long as the app, so no key need wait while it is searched."""
    with uncollected():
        yield
        gc.freeze()


def _show(desk: Desk) -> int:
    # A kill or a closed terminal ends the app as an interrupt does: tidily, with the log kept.
    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda *_: signal.raise_signal(signal.SIGINT))
    with _lasting():
        from winded.tui.app import Winded  # A refusal need not wait for Textual.
    try:
        _need_terminal()
        app = Winded(desk)
        app.run()
    finally:
        desk.close()
        for notice in desk.farewell:
            warn(notice)
    return app.return_code or 0


def play(args: Namespace) -> int:
    path = shelf.last() if args.file is None else Path(args.file)
    if args.file is not None and args.file == path.stem and not path.exists():
        # A bare word that is no campaign is more likely a mistyped command than a new file.
        path = shelf.find(args.file)
    elif args.file is not None and not path.exists():
        path = shelf.named(args.file) or path
    _need_terminal()
    desk = Desk()
    with _lasting():
        switch_to(desk, path)
    return _show(desk)


def demo(args: Namespace) -> int:
    from winded.saves import demos

    with TemporaryDirectory(prefix="winded-") as scratch:
        path, title = demos.scratch_copy(args.model, Path(scratch))
        desk = Desk()
        desk.open(Table(desk, Campaign(path), f"{title} (demo)"))
        desk.say("Try a, a foe's tag, Enter. Then 4, a tag, Enter. n passes the turn; u undoes.")
        return _show(desk)


def replay(args: Namespace) -> int:
    from winded.tui.modes.replay import Replay

    reader, desk = log.read(args.file), Desk()
    if not reader.history.actions:
        raise Refusal(f"{args.file} holds no action to replay. {reader.fault or ''}".strip())
    mode = Replay(desk, reader.history, args.file.stem, 0)
    mode.timeline.by_fight(1)
    desk.open(mode)
    if len(mode.timeline.fights) > 1:
        mode.list_fights()
    if reader.fault:
        desk.say(f"{reader.fault} The replay stops before it.", "warn")
    return _show(desk)


def watch(args: Namespace) -> int:
    from winded.saves.follow import Follower
    from winded.tui.modes.players import Watch

    desk = Desk()
    desk.open(Watch(desk, Follower(args.file)))
    return _show(desk)
