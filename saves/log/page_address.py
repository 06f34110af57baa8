"""The key and port of each campaign's page, kept so that phones find it again after a restart."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import msgspec

from winded.engine.refusal import Refusal
from winded.saves.files import file_refusal, home, read_text, real_path

VERSION = 1
# On a TV the key must be typed in, so it has no letter that looks like a digit.
_KEY_LETTERS = "abcdefghijkmnpqrstuvwxyz23456789"
_KEY_LENGTH = 16  # 80 bits


class Address(msgspec.Struct, frozen=True):
    """`key` is the unguessable part of the address that is given to the room."""

    key: Annotated[str, msgspec.Meta(pattern=f"^[{_KEY_LETTERS}]{{{_KEY_LENGTH}}}$")]
    port: Annotated[int, msgspec.Meta(ge=1, le=65535)]
    in_room: bool = False  # The referee has had the app open it to the room, and not closed it.


class _Versioned(msgspec.Struct):
    version: int


class _Record(_Versioned):
    pages: dict[str, Address]  # by the log's path


def new_key() -> str:
    import secrets  # Opening a campaign need not wait for it.

    return "".join(secrets.choice(_KEY_LETTERS) for _ in range(_KEY_LENGTH))


def of(log: Path) -> Address | None:
    return _read().get(str(real_path(log)))


def keep(log: Path, address: Address) -> None:
    """A failure is refused: after a restart, a key that was changed must not be the old one."""
    try:
        _write(_read() | {str(real_path(log)): address})
    except OSError as error:
        raise file_refusal(_record(), error) from None
    except UnicodeError:
        raise Refusal("The page's address cannot be kept: the log's path is not UTF-8.") from None


def hand_on(old: Path, new: Path) -> None:
    """A campaign goes on in another file, which takes over its address."""
    with suppress(Refusal, OSError, UnicodeError):  # At worst, the phones scan again.
        addresses = _read()
        if address := addresses.pop(str(real_path(old)), None):
            _write(addresses | {str(real_path(new)): address})


def note_running(log: Path | None) -> None:
    """Note whose page the app is serving, if anyone's. It stays noted however the app ends."""
    with suppress(OSError, UnicodeError):  # At worst, there is no reminder.
        if log:
            _running().write_text(str(real_path(log)), "utf-8")
        else:
            _running().unlink(missing_ok=True)


def was_running(log: Path) -> bool:
    try:
        return _running().read_text("utf-8") == str(real_path(log))
    except (OSError, UnicodeError):
        return False


def _running() -> Path:
    return home() / "serving"


def _record() -> Path:
    return home() / "pages.json"


def _read() -> dict[str, Address]:
    try:
        text = read_text(_record())
        version = msgspec.json.decode(text, type=_Versioned).version
        if version <= VERSION:
            return msgspec.json.decode(text, type=_Record).pages
    except (Refusal, msgspec.DecodeError):  # With no good record, each page gets a new key.
        return {}
    raise Refusal(f"{_record()} has format version {version}, and needs a newer Winded.")


def _write(addresses: dict[str, Address]) -> None:
    home().mkdir(parents=True, exist_ok=True)
    draft = _record().with_suffix(f".{os.getpid()}")
    draft.touch(mode=0o600)
    draft.write_bytes(msgspec.json.format(msgspec.json.encode(_Record(VERSION, addresses))))
    draft.replace(_record())
