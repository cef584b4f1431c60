"""Pictures, as files and in a notebook."""

from __future__ import annotations

import errno
import html
import os
import shutil
from pathlib import Path

from . import _native
from ._arguments import FileName


class Picture:
    """A result, drawn with a legend and coordinates. A notebook shows it.

    Its labels give a position as ``x,y``: the column, then the row.
    """

    def __init__(self, native: _native.Picture) -> None:
        self._native = native

    def png(self) -> bytes:
        """The content of a PNG file."""
        return self._native.content("picture.png")

    def svg(self) -> str:
        """The content of an SVG file."""
        return self._native.content("picture.svg").decode()

    def html(self) -> str:
        """One page that replays the result, and needs no other file."""
        return self._native.content("picture.html").decode()

    def replay(self, height: int = 640) -> object:
        """The page of `html`, as something that a notebook shows in a frame."""
        return _Frame(self.html(), int(height))

    def save(self, path: FileName) -> None:
        """Write a ``.png``, ``.svg`` or ``.html`` file, which is replaced only once it is whole."""
        content = self._native.content(path)
        destination = Path(path).resolve()
        draft = destination.with_name(f".gridwright-{os.urandom(8).hex()}")
        try:
            draft.write_bytes(content)
            if destination.exists():
                # Renaming over a file asks nothing of it, and the system lets root write to any.
                if not (destination.stat().st_mode & 0o200 and os.access(destination, os.W_OK)):
                    raise PermissionError(errno.EACCES, "The file is read-only")
                shutil.copymode(destination, draft)
            draft.replace(destination)
        except OSError as error:
            raise OSError(error.errno, error.strerror, os.fspath(path)) from None
        finally:
            draft.unlink(missing_ok=True)

    def _repr_png_(self) -> bytes:
        return self.png()

    def _repr_svg_(self) -> str:
        return self.svg()


class _Frame:
    def __init__(self, page: str, height: int) -> None:
        self._page, self._height = page, height

    def _repr_html_(self) -> str:
        return (
            f'<iframe sandbox="allow-scripts" srcdoc="{html.escape(self._page)}" '
            f'style="width:100%;height:{self._height}px;border:0"></iframe>'
        )
