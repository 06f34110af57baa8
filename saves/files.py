"""Where the user's files are, reading text files, and creating files safely."""

import os
from contextlib import suppress
from pathlib import Path

from winded.engine.refusal import Refusal

TEXT_LIMIT = 10_000_000  # bytes


def home() -> Path:
    """The folder that holds the user's campaigns, bestiary and phrases."""
    if folder := os.environ.get("WINDED_HOME"):
        return Path(folder)
    from platformdirs import user_data_path

    return user_data_path("winded", appauthor=False)


def file_refusal(path: Path, error: OSError) -> Refusal:
    """An error from the system, as a refusal that names the file."""
    return Refusal(f"{path}: {error.strerror or error}.")


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(TEXT_LIMIT + 1)
        if len(data) > TEXT_LIMIT:
            raise Refusal(f"{path} is over the limit of {TEXT_LIMIT // 1_000_000} MB.")
        return data.decode("utf-8-sig")
    except OSError as error:
        raise file_refusal(path, error) from None
    except UnicodeDecodeError:
        raise Refusal(f"{path} is not UTF-8 text. Save it as plain text, in UTF-8.") from None


def create(path: Path, data: bytes) -> None:
    """Write a new file and sync it. This never replaces a file, and leaves none if it fails."""
    try:
        file = path.open("xb")
    except FileExistsError:
        raise Refusal(f"{path} is there already. Choose another name.") from None
    except OSError as error:
        raise file_refusal(path, error) from None
    try:
        with file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
    except OSError as error:
        with suppress(OSError):
            path.unlink()
        raise file_refusal(path, error) from None
    sync_folder(path.parent)


def sync_folder(folder: Path) -> None:
    """A new file's name is safe only once its folder is. Not every system allows this."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
