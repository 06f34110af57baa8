"""Where the user's files are, and reading the text ones."""

import os
from pathlib import Path

from winded.engine.refusal import Refusal

TEXT_LIMIT = 10_000_000  # bytes


def home() -> Path:
    """The folder that holds the user's campaigns, bestiary and phrases."""
    if folder := os.environ.get("WINDED_HOME"):
        return Path(folder)
    from platformdirs import user_data_path

    return user_data_path("winded", appauthor=False)


def trouble(path: Path, error: OSError) -> Refusal:
    return Refusal(f"{path}: {error.strerror or error}.")


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(TEXT_LIMIT + 1)
        if len(data) > TEXT_LIMIT:
            raise Refusal(f"{path} is over the limit of {TEXT_LIMIT // 1_000_000} MB.")
        return data.decode("utf-8-sig")
    except OSError as error:
        raise trouble(path, error) from None
    except UnicodeDecodeError:
        raise Refusal(f"{path} is not UTF-8 text. Save it as plain text, in UTF-8.") from None
