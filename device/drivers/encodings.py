"""The forms in which cameras send pictures, each decoded only as large as it is asked for."""

import io
import math
import zlib
from typing import ClassVar, NamedTuple, cast

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image
from PIL.JpegImagePlugin import JpegImageFile

from device.ports import BrokenFrame

Pixels = NDArray[np.uint8]
CHECKED_ROWS = 16  # one row in this many is enough to see a sensor's noise
START_OF_SCAN = b"\xff\xda"  # these two are markers in a JPEG
END_OF_IMAGE = b"\xff\xd9"
QUICK_DECODING = True  # libjpeg then repeats each colour sample, and does not blend it with its neighbours
MOST_MEGAPIXELS = 25  # of one frame; decoding it takes about 10 MB for each

# Pillow's own limit is far above ours, and would warn or raise before `check_size` could name the cure.
Image.MAX_IMAGE_PIXELS = None


class HugeFrame(BrokenFrame):
    """A frame too large to decode. Its words follow the camera's name, and have the cure."""


def check_size(width: int, height: int) -> None:
    if width * height > MOST_MEGAPIXELS * 1e6:
        limit = f"more than {MOST_MEGAPIXELS} megapixels"
        raise HugeFrame(f"sends pictures of {width} by {height}, {limit}; set it to 1920 by 1080")


class _Header(NamedTuple):
    data: bytes
    size: tuple[int, int]


def _read_header(jpeg: bytes) -> _Header:
    file = io.BytesIO(jpeg)
    try:
        size = JpegImageFile(file).size
    except (OSError, SyntaxError) as error:
        raise BrokenFrame(str(error)) from error
    return _Header(jpeg[: file.tell()], size)


class Jpeg:
    """Pillow decodes it, since OpenCV lets libjpeg print a line for each damaged frame."""

    _last_header: ClassVar[_Header | None] = None  # most cameras begin every frame alike

    def __init__(self, data: bytes) -> None:
        self._data = data
        header = Jpeg._last_header
        if not (header and data.startswith(header.data)):
            header = Jpeg._last_header = _read_header(data)
        self.size = header.size
        check_size(*self.size)
        if START_OF_SCAN in data[data.rfind(END_OF_IMAGE) + 1 :]:
            raise BrokenFrame("the frame was cut short")

    def decode(self, shrink: int = 1) -> Pixels:
        """Pillow writes straight into an array of ours, since copying out of its own costs as much again."""
        width, height = (math.ceil(side / shrink) for side in self.size)
        padded = np.empty((height, width, 4), np.uint8)
        image = Image.frombuffer("RGBX", (width, height), padded, "raw", "RGBX", 0, 1)
        try:
            image.frombytes(self._data, "jpeg", "RGB", "", shrink, QUICK_DECODING)
        except (OSError, ValueError) as error:
            raise BrokenFrame(str(error)) from error
        return cast(Pixels, cv2.cvtColor(padded, cv2.COLOR_RGBA2BGR))

    def checksum(self) -> int:
        return zlib.crc32(self._data)


class Yuv420:
    """Planes of brightness, blue and red, as rpicam-vid sends them."""

    def __init__(self, data: bytes, width: int, height: int) -> None:
        self.size = width, height
        samples = np.frombuffer(data, np.uint8)
        self._luma = samples[: width * height].reshape(height, width)
        self._blue, self._red = samples[width * height :].reshape(2, height // 2, width // 2)

    def decode(self, shrink: int = 1) -> Pixels:
        size = self.size[0] // shrink, self.size[1] // shrink
        planes = cv2.merge([cv2.resize(plane, size) for plane in (self._luma, self._red, self._blue)])
        # The stream is full-range, and OpenCV's own I420 conversion would clip white dice.
        return cast(Pixels, cv2.cvtColor(planes, cv2.COLOR_YCrCb2BGR))

    def checksum(self) -> int:
        return zlib.crc32(self._luma[::CHECKED_ROWS].tobytes())


class Bgr:
    """A picture that the system has decoded already."""

    def __init__(self, pixels: Pixels) -> None:
        self._pixels = pixels
        self.size = (pixels.shape[1], pixels.shape[0])

    def decode(self, shrink: int = 1) -> Pixels:
        size = max(1, self.size[0] // shrink), max(1, self.size[1] // shrink)
        return self._pixels if shrink == 1 else cast(Pixels, cv2.resize(self._pixels, size))

    def checksum(self) -> int:
        return zlib.crc32(self._pixels[::CHECKED_ROWS].tobytes())
