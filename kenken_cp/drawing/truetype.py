"""A font's file, as reportlab measures and embeds it."""

import io
import re
import zlib
from pathlib import Path
from typing import Any

from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont


class Face(TTFont):
    def __init__(self, path: str) -> None:
        # Given a name, reportlab would also look in other folders and on the web.
        content = Path(path).read_bytes()
        super().__init__(f"face-{zlib.crc32(content):08x}", io.BytesIO(content))
        registerFont(self)

    def addObjects(self, doc: Any) -> None:
        """Mend the map from glyphs to text, where reportlab writes U+1F600 as <1F600>."""
        super().addObjects(doc)
        for name, stream in doc.idToObject.items():
            if name.startswith("toUnicodeCMap:"):
                stream.content = re.sub("<([0-9A-F]{5,6})>", _as_utf16, stream.content)


def _as_utf16(code_point: re.Match[str]) -> str:
    return f"<{chr(int(code_point[1], 16)).encode('utf-16-be').hex().upper()}>"
