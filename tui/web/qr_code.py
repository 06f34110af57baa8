"""An address as a QR code in text."""

import io

import segno


def qr_rows(url: str, border: int) -> list[str]:
    """The light squares are the ones drawn, so it must be shown white on black."""
    drawing = io.StringIO()
    segno.make_qr(url).terminal(drawing, compact=True, border=border)
    return drawing.getvalue().splitlines()
