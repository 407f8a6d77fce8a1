"""Draw src/bagh/app/sprites.bin, the pictures of an animation, from the pages' own artwork.

    python scripts/make_sprites.py [CHROMIUM]

The file is zlib data: a line of JSON (the palette, and each picture's name, width and height),
then each picture's rows, a byte a pixel. Colour 0 is transparent.
"""

import base64
import io
import json
import shutil
import sys
import zlib

from PIL import Image
from playwright.sync_api import sync_playwright

from bagh.app.animation import BOARD, FOOTER, SPRITES

ART = SPRITES.parent.parent / "pages" / "static" / "art"
#: A GIF has no partial transparency, so soft edges are blended with what will lie behind them.
BRASS, WOOD = "#dfb964", "#33200c"
PIECE, ICON = 78, 44


def art(name: str, size: int) -> str:
    """One of the artwork's files, as an SVG element."""
    data = base64.b64encode((ART / f"{name}.svg").read_bytes()).decode()
    return f'<image width="{size}" height="{size}" href="data:image/svg+xml;base64,{data}"/>'


def drawings() -> dict[str, tuple[int, int, str, str]]:
    """Each picture's width, height, background and SVG."""
    floor = f'<rect width="100%" height="100%" fill="{WOOD}"/>'
    cross = '<path d="M9 9L35 35M35 9L9 35" stroke="#e5392b" stroke-width="5"/>'
    ring = '<circle cx="43" cy="43" r="39" fill="none" stroke="#0f5fb0" stroke-width="6"/>'
    star = '<path d="M22 3l6 13 14 1-11 10 4 14-13-8-13 8 4-14L2 17l14-1z" fill="#f6dc55"/>'
    flag = '<path d="M11 40V6h25l-6 9 6 9H11" fill="#fff6e4" stroke="#fff6e4" stroke-width="3"/>'
    clock = '<g fill="none" stroke="#fff6e4" stroke-width="3.5"><circle cx="22" cy="22" r="16"/>'
    clock += '<path d="M22 11v12l7 5"/></g>'
    font = 'font-family="Noto Sans" font-size="28" font-weight="700" text-anchor="middle"'
    return {
        "board": (BOARD, BOARD + FOOTER, WOOD, floor + art("board", BOARD)),
        "goats": (PIECE, PIECE, BRASS, art("goat", PIECE)),
        "tigers": (PIECE, PIECE, BRASS, art("tiger", PIECE)),
        "ring": (86, 86, BRASS, ring),
        "small-goats": (ICON, ICON, WOOD, art("goat", ICON)),
        "small-tigers": (ICON, ICON, WOOD, art("tiger", ICON)),
        "captured": (ICON, ICON, WOOD, art("goat", ICON) + cross),
        "star": (ICON, ICON, WOOD, star),
        "flag": (ICON, ICON, WOOD, flag),
        "clock": (ICON, ICON, WOOD, clock),
        **{
            sign: (17, ICON, WOOD, f'<text x="8.5" y="32" fill="#fff6e4" {font}>{sign}</text>')
            for sign in "0123456789/="
        },
    }


def main() -> None:
    """Render each drawing, give all of them one palette, and write the file."""
    pictures = {}
    with sync_playwright() as playwright:
        path = sys.argv[1] if sys.argv[1:] else shutil.which("chromium")
        page = playwright.chromium.launch(executable_path=path).new_page()
        for name, (width, height, behind, svg) in drawings().items():
            page.set_content(f'<svg width="{width}" height="{height}">{svg}</svg>')
            png = page.locator("svg").screenshot(omit_background=True)
            shot = Image.open(io.BytesIO(png)).convert("RGBA")
            blended = Image.alpha_composite(Image.new("RGBA", shot.size, behind), shot)
            pictures[name] = blended.convert("RGB"), shot.getchannel("A")
    # The small pictures count many times over, or the board's brass would take every colour.
    weights = {name: 1 if name == "board" else 30 for name in pictures}
    sample = b"".join(pictures[name][0].tobytes() * weights[name] for name in pictures)
    palette = Image.frombytes("RGB", (len(sample) // 3, 1), sample).quantize(255)
    data = bytearray()
    for colours, alpha in pictures.values():
        indices = colours.quantize(palette=palette, dither=Image.Dither.NONE).tobytes()
        data += bytes((n + 1) * (a > 64) for n, a in zip(indices, alpha.tobytes(), strict=True))
    head = {
        "palette": [0, 0, 0, *(palette.getpalette() or [])[: 3 * 255]],
        "pictures": [[name, *colours.size] for name, (colours, _) in pictures.items()],
    }
    SPRITES.write_bytes(zlib.compress(json.dumps(head).encode() + b"\n" + data, 9))


if __name__ == "__main__":
    main()
