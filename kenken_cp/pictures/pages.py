"""The bytes of a file as pages of RGB pixels, within the limits."""

import io
import threading
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageFile, ImageOps

from kenken_cp.core.errors import LimitError, ReadError
from kenken_cp.pictures.arrays import Pixels
from kenken_cp.pictures.readings import MAX_PAGES, MAX_PIXELS, picture_kind

# A page of any size is drawn this long: 300 dots to the inch on A4.
_PAGE_PIXELS = 3500
_LARGEST_KEPT = 16_000_000
# PDFium must not be entered by two threads at once, even for different documents.
_PDFIUM = threading.Lock()


class Page(NamedTuple):
    pixels: Pixels
    number: int | None = None
    total: int = 1


def pages_of(data: bytes, most: int) -> Iterator[Page]:
    kind = picture_kind(data)
    assert kind is not None
    return _pdf_pages(data, most) if kind == "PDF" else iter([Page(_decoded(data, kind))])


def _decoded(data: bytes, kind: str) -> Pixels:
    try:
        image: Image.Image = _header(io.BytesIO(data), kind)
        if image.width * image.height > MAX_PIXELS:
            raise LimitError(
                f"a picture of {image.width:,} by {image.height:,} pixels is past the limit of "
                f"{MAX_PIXELS // 10**6} megapixels"
            )
        ImageOps.exif_transpose(image, in_place=True)
        image = _opaque(image)
    except LimitError:
        raise
    # Pillow's decoders raise errors of many kinds on a damaged file.
    except Exception as error:
        raise ReadError(f"cannot read this {kind} file: it is damaged or cut short") from error
    return np.asarray(image.reduce(2) if image.width * image.height > _LARGEST_KEPT else image)


def _header(file: io.BytesIO, kind: str) -> ImageFile.ImageFile:
    """Not `Image.open`, which has its own limit on pixels, and needs HEIC registered for all."""
    if kind == "HEIC":
        from pillow_heif import HeifImageFile

        heic: ImageFile.ImageFile = HeifImageFile(file)  # type: ignore[no-untyped-call]
        return heic
    from PIL.JpegImagePlugin import JpegImageFile
    from PIL.PngImagePlugin import PngImageFile
    from PIL.WebPImagePlugin import WebPImageFile

    if kind == "PNG":
        return PngImageFile(file)
    return JpegImageFile(file) if kind == "JPEG" else WebPImageFile(file)


def _opaque(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if not image.has_transparency_data:
        return image if image.mode == "RGB" else image.convert("RGB")
    image = image.convert("RGBA")
    sample = np.asarray(image.resize((256, 256), Image.Resampling.NEAREST))
    drawn = sample[sample[..., 3] > 127, :3]
    is_light_drawing = 0 < len(drawn) < 256**2 / 2 and drawn.mean() > 160
    backdrop = Image.new("RGB", image.size, "black" if is_light_drawing else "white")
    backdrop.paste(image, mask=image)
    return backdrop


def _pdf_pages(data: bytes, most: int) -> Iterator[Page]:
    import pypdfium2

    try:
        with _PDFIUM:
            document = pypdfium2.PdfDocument(data)
            total = len(document)
    except pypdfium2.PdfiumError as error:
        locks = pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY
        fault = "encrypted" if error.err_code in locks else "damaged or cut short"
        raise ReadError(f"cannot read this PDF file: it is {fault}") from None
    try:
        if min(total, most + 1) > MAX_PAGES:
            raise LimitError(f"a PDF of {total:,} pages is past the limit of {MAX_PAGES} pages")
        for index in range(min(total, most)):
            with _PDFIUM:
                page = document[index]
                bitmap = page.render(_PAGE_PIXELS / max(page.get_size()), rev_byteorder=True)
                pixels = bitmap.to_numpy()[..., :3].copy()
                bitmap.close()
                page.close()
            yield Page(pixels, index + 1, total)
    except pypdfium2.PdfiumError:
        raise ReadError(f"cannot read page {index + 1} of this PDF file: it is damaged") from None
    finally:
        with _PDFIUM:
            document.close()
