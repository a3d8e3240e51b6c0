"""A scene as PNG or PDF, and several as a GIF, through matplotlib. Its global state is left alone."""

from collections.abc import Sequence
from io import BytesIO
from typing import Any

from matplotlib import rc_context
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import FancyBboxPatch
from matplotlib.transforms import Affine2D
from PIL import Image

from tdaxioms.pictures.scene import PAPER, Box, Line, Scene

_POINTS_PER_INCH = 72
_PRINT_DPI, _SCREEN_DPI = 300, 144
_LONGEST_SIDE = 4000  # pixels
_MOST_PIXELS = 300_000_000  # in all the frames of a GIF
_FRAME_MS, _LAST_FRAME_MS = 450, 2000
_ALIGNMENTS = {"start": "left", "middle": "center", "end": "right"}
_SETTINGS: Any = {"pdf.fonttype": 42, "text.usetex": False, "savefig.bbox": None, "lines.scale_dashes": False}


def as_image(scene: Scene, form: str, dpi: float = _PRINT_DPI) -> bytes:
    with rc_context(_SETTINGS):
        file, dpi = BytesIO(), min(dpi, _LONGEST_SIDE * _POINTS_PER_INCH / max(scene.width, scene.height))
        _figure(scene).savefig(file, format=form, dpi=dpi, facecolor=PAPER)
    return file.getvalue()


def as_gif(scenes: Sequence[Scene]) -> bytes:
    inches = sum(scene.width * scene.height for scene in scenes) / _POINTS_PER_INCH**2
    dpi = min(_SCREEN_DPI, (_MOST_PIXELS / inches) ** 0.5)
    # TIFF, as it takes no time to compress.
    first, *rest = (Image.open(BytesIO(as_image(scene, "tiff", dpi))).convert("RGB").quantize() for scene in scenes)
    file = BytesIO()
    first.save(
        file, "gif", save_all=True, append_images=rest, duration=[_FRAME_MS] * len(rest) + [_LAST_FRAME_MS], loop=0
    )
    return file.getvalue()


def _figure(scene: Scene) -> Figure:
    figure = Figure(figsize=(scene.width / _POINTS_PER_INCH, scene.height / _POINTS_PER_INCH))
    points = Affine2D().scale(1 / scene.width, -1 / scene.height).translate(0, 1) + figure.transFigure
    for order, shape in enumerate(scene.shapes):
        place: dict[str, Any] = {"transform": points, "zorder": order}
        if isinstance(shape, Box):
            corners = f"round,pad=0,rounding_size={shape.radius}"
            colours: dict[str, Any] = {"fc": shape.fill, "ec": shape.stroke, "lw": shape.weight}
            figure.add_artist(
                FancyBboxPatch((shape.x, shape.y), shape.width, shape.height, corners, **colours, **place)
            )
        elif isinstance(shape, Line):
            xs, ys = zip(*shape.points, strict=True)
            style: Any = (0, shape.dashes) if shape.dashes else "solid"
            figure.add_artist(Line2D(xs, ys, color=shape.stroke, linewidth=shape.weight, linestyle=style, **place))
        else:
            font: dict[str, Any] = {"size": shape.size, "weight": "bold" if shape.is_bold else "normal"}
            font |= {"color": shape.colour, "ha": _ALIGNMENTS[shape.anchor], "va": "baseline", "parse_math": False}
            figure.text(shape.x, shape.y, shape.text, **font, **place)
    return figure
