"""The paper of a printed menu, with its frame and its emblem."""

import math

from PIL import Image, ImageDraw, ImageOps

from bot.menu.pen import Face

PAPER, PAPER_EDGE = "#fdf8e9", "#ead7ab"
FRAME_INSET = 72
EMBLEM_SIZE = 200


def blank_sheet(size: tuple[int, int], accent: str) -> Image.Image:
    shade = Image.radial_gradient("L").point(lambda distance: distance**3 // 255**2)
    sheet = ImageOps.colorize(shade, PAPER, PAPER_EDGE).resize(size, Image.Resampling.BILINEAR)
    _draw_frame(sheet, accent)
    return sheet


def _draw_frame(sheet: Image.Image, accent: str) -> None:
    ink = Image.new("L", sheet.size)
    canvas = ImageDraw.Draw(ink)
    for inset, thickness in ((FRAME_INSET, 7), (FRAME_INSET + 17, 2)):
        _draw_border(canvas, sheet.size, inset, thickness)
    left, top = (sheet.width - EMBLEM_SIZE) // 2, FRAME_INSET - 12
    canvas.rectangle((left - 130, top, left + EMBLEM_SIZE + 130, top + 60), fill=0)
    ink.paste(_tankard(), (left, top - 20))
    for leaf, x, anchor in (("☙", left - 6, "rm"), ("❧", left + EMBLEM_SIZE + 6, "lm")):
        canvas.text((x, FRAME_INSET + 14), leaf, 255, Face.ROMAN.at(120), anchor)
    sheet.paste(accent, mask=ink)


def _draw_border(
    canvas: ImageDraw.ImageDraw, size: tuple[int, int], inset: int, thickness: int
) -> None:
    """A rectangle with a bite out of each corner, and a stud in the bite."""
    width, height = size
    radius = 46 + inset - FRAME_INSET
    near, right, bottom = FRAME_INSET, width - FRAME_INSET, height - FRAME_INSET
    start = near + (radius**2 - (inset - near) ** 2) ** 0.5
    for y in (inset, height - inset):
        canvas.line((start, y, width - start, y), 255, thickness)
    for x in (inset, width - inset):
        canvas.line((x, start, x, height - start), 255, thickness)
    skipped = math.degrees(math.asin((inset - near) / radius))
    corners = ((near, near), (right, near), (right, bottom), (near, bottom))
    for quarter, (x, y) in enumerate(corners):
        reach = radius + thickness / 2
        around = (x - reach, y - reach, x + reach, y + reach)
        canvas.arc(around, 90 * quarter + skipped, 90 * (quarter + 1) - skipped, 255, thickness)
        canvas.regular_polygon((x, y, 20), 4, rotation=45, fill=255)


def _tankard() -> Image.Image:
    """Drawn large and then shrunk, which smooths its edges."""
    ink = Image.new("L", (800, 800))
    canvas = ImageDraw.Draw(ink)
    canvas.circle((400, 400), 395, fill=255)
    canvas.circle((400, 400), 360, outline=0, width=10)
    canvas.rounded_rectangle((450, 330, 630, 550), 75, outline=0, width=40)
    canvas.polygon(((235, 280), (495, 280), (515, 630), (215, 630)), fill=0)
    for x in (300, 365, 430):
        canvas.line((x, 330, x + (x - 365) / 8, 630), 255, 7)
    for y in (375, 555):
        canvas.line((210, y, 514, y), 255, 42)
        canvas.line((214, y, 516, y), 0, 24)
    foam = ((245, 260, 55), (310, 215, 62), (395, 205, 66), (475, 250, 58), (350, 275, 55))
    for rim, colour in ((10, 255), (0, 0)):
        for x, y, radius in (*foam, (425, 280, 42), (240, 315, 28)):
            canvas.circle((x, y), radius + rim, fill=colour)
    return ink.resize((EMBLEM_SIZE, EMBLEM_SIZE), Image.Resampling.LANCZOS)
