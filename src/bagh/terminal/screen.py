"""The terminal itself: what it can show, and reading a line from it."""

import contextlib
import io
import locale
import os
import sys
import time
from collections.abc import Iterable, Iterator

from rich.console import Console
from rich.live import Live
from rich.text import Text

from bagh.rules import Move, Position
from bagh.terminal.picture import ASCII, UNICODE, picture

_FRAME_SECONDS = 0.7
#: Terminals whose fonts lack the diagonal lines.
_PLAIN_TERMINALS = ("dumb", "linux", "ansi", "vt")


def _shows_unicode(console: Console) -> bool:
    # Redirected output is always UTF-8, but its reader may have asked for less.
    encoding = os.environ.get("PYTHONIOENCODING") or console.encoding
    if not encoding.lower().startswith("utf") or console.legacy_windows:
        return False
    # In the C locale Python writes UTF-8 all the same, though the terminal may not read it.
    chosen = os.environ.get("LC_ALL") or os.environ.get("LANG")
    in_utf8 = os.name == "nt" or "utf" in locale.getencoding().lower()
    terminal = os.environ.get("TERM", "")
    plain = terminal.startswith(_PLAIN_TERMINALS) and not terminal.startswith("vte")
    return in_utf8 and chosen not in ("C", "POSIX") and not plain


class Screen:
    """Standard output, and the keyboard or the lines that stand for it."""

    def __init__(self, piped: Iterator[str] | None, ascii_only: bool = False) -> None:
        if not piped and isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(errors="replace")
        self._piped = piped
        self._console = Console(highlight=False, markup=False, emoji=False)
        self._glyphs = UNICODE if not ascii_only and _shows_unicode(self._console) else ASCII
        if piped is None:
            with contextlib.suppress(ImportError):
                import readline  # noqa: F401  (Importing it gives `input` editing and history.)

    def say(self, text: str = "", style: str = "") -> None:
        """Print a paragraph. Only a terminal has it wrapped."""
        if self._glyphs is ASCII:
            text = text.encode("ascii", "replace").decode()
        self._console.print(Text(text, style), soft_wrap=not self._console.is_terminal)

    def ask(self, prompt: str) -> str:
        """The next line. Raises EOFError when there is none."""
        if self._piped is None:
            return input(prompt).strip()
        line = next(self._piped, None)
        if line is None:
            raise EOFError
        self.say(prompt + "".join(letter if letter.isprintable() else " " for letter in line))
        return line

    def _picture(self, position: Position, last: Move | None, captures: int) -> Text:
        return picture(position, last, captures, self._glyphs, self._console.width)

    def show(self, position: Position, last: Move | None, captures: int) -> None:
        """Draw the board."""
        self.say()
        self._console.print(self._picture(position, last, captures))
        self.say()

    def animate(self, position: Position, moves: Iterable[Move], captures: int) -> None:
        """Play moves out on one board, and leave the last position. Ctrl-C skips to that."""
        frames: list[tuple[Position, Move | None]] = [(position, None)]
        for move in moves:
            frames.append((frames[-1][0].after(move), move))
        if self._piped is None and self._console.is_interactive:
            live = Live(console=self._console, auto_refresh=False, transient=True)
            with contextlib.suppress(KeyboardInterrupt), live:
                for ply, frame in enumerate(frames):
                    caption = f"\n\nStep {ply} of {len(frames) - 1}. Ctrl-C skips to the end."
                    live.update(
                        Text("\n") + self._picture(*frame, captures) + caption, refresh=True
                    )
                    time.sleep(_FRAME_SECONDS)
        self.show(*frames[-1], captures)

    def busy(self, message: str) -> contextlib.AbstractContextManager[object]:
        """Show a spinner for as long as this context lasts."""
        if not self._console.is_interactive:
            return contextlib.nullcontext()
        return self._console.status(message, spinner="line")
