"""Pictures and videos from files, as plain BGR frames."""

import os
import warnings
from collections.abc import Iterator
from itertools import count
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from device.ports import Frame
from device.vision.arrays import Pixels
from game.refusal import Refusal

MOST_MEGAPIXELS = 64
VIDEO_SUFFIXES = frozenset({".avi", ".m4v", ".mkv", ".mov", ".mp4", ".webm"})
_FORMATS = ("JPEG", "PNG", "WEBP", "TIFF", "BMP", "GIF", "PPM")
_USUAL_FPS = 30.0


def is_video(path: Path) -> bool:
    return path.suffix.lower() in VIDEO_SUFFIXES


def _too_large(path: Path) -> Refusal:
    return Refusal(f"{path}: more than {MOST_MEGAPIXELS} megapixels; save a smaller copy")


def _as_bgr(image: Image.Image) -> Pixels:
    if image.mode.startswith("I"):  # 16-bit grey, which Pillow would clip and not scale
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    return cv2.cvtColor(np.asarray(image if image.mode == "RGB" else image.convert("RGB")), cv2.COLOR_RGB2BGR)


def load_picture(path: Path) -> Pixels:
    """The picture, upright by its EXIF tag. Its size is checked from the header, before any decoding."""
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=_FORMATS) as image:
            if image.width * image.height > MOST_MEGAPIXELS * 1e6:
                raise _too_large(path)
            ImageOps.exif_transpose(image, in_place=True)
            return _as_bgr(image)
    except Image.DecompressionBombError as error:
        raise _too_large(path) from error
    except UnidentifiedImageError as error:
        raise Refusal(f"{path}: not a picture that can be read; save it as JPEG or PNG") from error
    except (OSError, SyntaxError, ValueError) as error:
        if reason := getattr(error, "strerror", None):
            raise Refusal(f"{path}: {reason}; give the path of a picture file") from error
        raise Refusal(f"{path}: the picture is damaged ({error}); copy or save it again") from error


def video_frames(path: Path) -> Iterator[Frame]:
    """Each frame in turn, timed in seconds from the first."""
    if not path.is_file():
        raise Refusal(f"{path}: no such file; give the path of a video")
    # FFmpeg and OpenCV would each add their own complaints to ours.
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
    capture = cv2.VideoCapture(str(path.resolve()))
    try:
        if (
            capture.get(cv2.CAP_PROP_FRAME_WIDTH) * capture.get(cv2.CAP_PROP_FRAME_HEIGHT)
            > MOST_MEGAPIXELS * 1e6
        ):
            raise _too_large(path)
        fps = capture.get(cv2.CAP_PROP_FPS)
        for number in count():
            ok, pixels = capture.read()
            if ok:
                yield Frame(pixels.astype(np.uint8, copy=False), number / (fps if fps > 0 else _USUAL_FPS))
            elif number:
                return
            else:
                raise Refusal(f"{path}: not a video that can be read; save it as MP4 (H.264)")
    finally:
        capture.release()
