"""The bytes of a file as pages of RGB pixels, within the limits."""

import io
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress

import numpy as np
from PIL import Image, ImageOps

from kenken_cp.core.errors import LimitError, ReadError
from kenken_cp.pictures.pixels import Pixels
from kenken_cp.pictures.readings import MAX_PIXELS, picture_kind
from kenken_cp.runtime.threads import PDFIUM_LOCK

# A page of any size is drawn this long: 300 dots to the inch on A4.
_PAGE_PIXELS = 3500
_LARGEST_KEPT = 16_000_000
_PIXEL_LIMIT = f"past the limit of {MAX_PIXELS // 10**6} megapixels"

#: From the count of a file's pages, the numbers of those to read.
PageChoice = Callable[[int], Sequence[int]]
#: Its number, and its pixels. The number is None if the file is a plain picture.
Page = tuple[int | None, Pixels]


def pages_of(data: bytes, choose: PageChoice) -> Iterator[Page]:
    kind = picture_kind(data)
    assert kind is not None
    return _pdf_pages(data, choose) if kind == "PDF" else _image_pages(data, kind, choose)


def _image_pages(data: bytes, kind: str, choose: PageChoice) -> Iterator[Page]:
    with _decoding(kind):
        image = _opened(io.BytesIO(data), kind)
        # A scanner's TIFF has pages. The frames of other formats are an animation, or previews.
        total = getattr(image, "n_frames", 1) if kind == "TIFF" else 1
    for number in choose(total):
        with _decoding(kind):
            if total > 1:
                image.seek(number - 1)
            pixels = _pixels(image)
        yield number if total > 1 else None, pixels


@contextmanager
def _decoding(kind: str) -> Iterator[None]:
    try:
        # Pillow warns of large pictures, for which we have a limit, and of damaged metadata.
        with warnings.catch_warnings(action="ignore"):
            yield
    except (LimitError, ImportError):
        raise
    except Image.DecompressionBombError:
        raise LimitError(f"the picture is {_PIXEL_LIMIT}") from None
    # Its decoders raise errors of many kinds on a damaged file.
    except Exception as error:
        raise ReadError(f"cannot read this {kind} file: it is damaged or cut short") from error


def _opened(file: io.BytesIO, kind: str) -> Image.Image:
    if kind != "HEIC":
        return Image.open(file, formats=[kind])
    # Registering it with Pillow would change what the rest of the user's program opens.
    from pillow_heif import HeifImageFile

    heic: Image.Image = HeifImageFile(file)  # type: ignore[no-untyped-call]
    return heic


def _pixels(image: Image.Image) -> Pixels:
    if image.width * image.height > MAX_PIXELS:
        raise LimitError(
            f"a picture of {image.width:,} by {image.height:,} pixels is {_PIXEL_LIMIT}"
        )
    image.load()
    # A grid is read any side up, so malformed EXIF costs nothing.
    with suppress(Exception):
        ImageOps.exif_transpose(image, in_place=True)
    image = _opaque(image)
    return np.asarray(image.reduce(2) if image.width * image.height > _LARGEST_KEPT else image)


def _opaque(image: Image.Image) -> Image.Image:
    if image.mode.startswith(("I", "F")):
        deep = np.asarray(image, np.float32)
        image = Image.fromarray((deep.clip(0) * (255 / (deep.max() or 1))).astype(np.uint8))
    if not image.has_transparency_data:
        return image if image.mode == "RGB" else image.convert("RGB")
    image = image.convert("RGBA")
    sample = np.asarray(image.resize((256, 256), Image.Resampling.NEAREST))
    drawn = sample[sample[..., 3] > 127, :3]
    is_light_drawing = 0 < len(drawn) < 256**2 / 2 and drawn.mean() > 160
    backdrop = Image.new("RGB", image.size, "black" if is_light_drawing else "white")
    backdrop.paste(image, mask=image)
    return backdrop


def _pdf_pages(data: bytes, choose: PageChoice) -> Iterator[Page]:
    import pypdfium2

    try:
        with PDFIUM_LOCK:
            document = pypdfium2.PdfDocument(data)
            total = len(document)
    except pypdfium2.PdfiumError as error:
        locks = pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY
        fault = "encrypted" if error.err_code in locks else "damaged or cut short"
        raise ReadError(f"cannot read this PDF file: it is {fault}") from None
    try:
        for number in choose(total):
            with PDFIUM_LOCK:
                page = document[number - 1]
                bitmap = page.render(_PAGE_PIXELS / max(page.get_size()), rev_byteorder=True)
                pixels = bitmap.to_numpy()[..., :3].copy()
                bitmap.close()
                page.close()
            yield number, pixels
    except pypdfium2.PdfiumError:
        raise ReadError(f"cannot read page {number} of this PDF file: it is damaged") from None
    finally:
        with PDFIUM_LOCK:
            document.close()
