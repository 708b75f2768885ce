"""The files of a static site.

All but a few lie in two folders whose names change with their contents. So no cache, whether the
host's or the browser's, can mix two releases.
"""

import hashlib
import html
import io
import json
import os
import re
import zipfile
from collections.abc import Mapping
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

from PIL import Image, ImageDraw

from kenken_cp.version import VERSION
from kenken_cp.web import STATIC_FOLDER, pyodide

PAGE = "index.html"

_PACKAGE = STATIC_FOLDER.parents[1]
_PROGRAM_FILES = (".py", ".mo", ".toml")
_NOT_FOR_BROWSERS = ("cli", "gym", "llm", "publishing", "service", "web")
_SERVICE_WORKER = "site/service-worker.js"
_COMMENT_OR_INDENT = re.compile(rb"^\s*(?://.*|/\*(?s:.*?)\*/)?\s*", re.MULTILINE)
_BLUE = "#2350a8"
_ICON_SIDES = (192, 512)
_LICENCES = """\
This site was made with kenken-cp {version}, whose licence is at the end.

It includes Pyodide {pyodide}, unchanged, under the Mozilla Public License 2.0 (MPL-2.0).
  Licence: https://www.mozilla.org/MPL/2.0/
  Source:  https://github.com/pyodide/pyodide/tree/{pyodide}

Pyodide contains Python, under the Python Software Foundation License, and is built with
Emscripten, under the MIT License. These pages also list the libraries within them.
  https://docs.python.org/3/license.html
  https://github.com/emscripten-core/emscripten/blob/main/LICENSE

{own}"""


def site_files(
    settings: Mapping[str, Any], sections: object, runtime: Mapping[str, bytes]
) -> dict[str, bytes]:
    """By name, each after those that it refers to. `settings` are as site/settings.js has them."""
    static = {
        path.relative_to(STATIC_FOLDER).as_posix(): _trimmed(path)
        for path in sorted(STATIC_FOLDER.rglob("*"))
        if path.is_file()
    }
    static |= {f"icon-{side}.png": _icon(side) for side in _ICON_SIDES}
    static |= {"site/kenken_cp.zip": _package(), "site/puzzles.json": _json(sections).encode()}
    digest = hashlib.sha256(b"".join([_json(settings).encode(), *static.values()])).hexdigest()
    release, python = f"static-{digest[:12]}", f"pyodide-{pyodide.VERSION}"
    page, service_worker = static.pop(PAGE).decode(), static.pop(_SERVICE_WORKER)

    # Many servers do not know that .mjs is JavaScript, and a browser then refuses to run it.
    files = {f"{python}/{name.replace('.mjs', '.js')}": data for name, data in runtime.items()}
    download = sum(map(len, [*files.values(), static["site/kenken_cp.zip"]]))
    files |= {f"{release}/{name}": data for name, data in static.items()}
    own = distribution("kenken-cp").read_text("licenses/LICENSE") or "The MIT License.\n"
    licences = _LICENCES.format(version=VERSION, pyodide=pyodide.VERSION, own=own)
    files["licences.txt"] = licences.encode()
    files["manifest.webmanifest"] = _manifest(settings["title"] or "KenKen", release)
    header = f"const RELEASE = {_json(release)};\nconst FILES = {_json([*files])};\n"
    files[PAGE] = _page(page, {**settings, "python": python, "download": download}, release)
    return files | {"service-worker.js": header.encode() + service_worker}


def _json(value: object) -> str:
    """Safe within a <script>."""
    return json.dumps(value, separators=(",", ":")).replace("<", "\\u003c")


def _trimmed(path: Path) -> bytes:
    """Comments and indentation are a fifth of the page, and a plain server compresses nothing.

    So the page's code must have no string that runs over several lines.
    """
    content = path.read_bytes()
    is_code = path.suffix in (".css", ".html", ".js")
    return _COMMENT_OR_INDENT.sub(b"", content) if is_code else content


def _page(page: str, settings: Mapping[str, Any], release: str) -> bytes:
    additions = f"""\
<title translate="no">{html.escape(settings["title"] or "KenKen")}</title>
<meta name="theme-color" content="{_BLUE}">
<link rel="manifest" href="manifest.webmanifest">
<link rel="apple-touch-icon" href="{release}/icon-{_ICON_SIDES[0]}.png">
<script type="application/json" id="site">{_json(settings)}</script>
<script type="module" src="{release}/site/start.js"></script>
"""
    root = f'<html class="site" lang="{settings["language"] or "en"}"'
    page = page.replace('="static/', f'="{release}/').replace('<html lang="en"', root)
    page = re.sub(r"<title.*?</title>", "", page, count=1)
    return page.replace("</head>", f"{additions}</head>").encode(errors="replace")


def _manifest(title: str, release: str) -> bytes:
    icons = [
        {"src": f"{release}/icon-{side}.png", "sizes": f"{side}x{side}", "type": "image/png"}
        for side in _ICON_SIDES
    ]
    manifest = {"name": title, "start_url": "./", "display": "standalone", "icons": icons}
    return _json(manifest | {"theme_color": _BLUE, "background_color": "#f6f3ec"}).encode()


def _icon(side: int) -> bytes:
    """icon.svg, for the phones that take only a bitmap."""
    image, stream = Image.new("RGB", (32, 32), _BLUE), io.BytesIO()
    pen = ImageDraw.Draw(image)
    pen.rectangle((6, 6, 25, 25), outline="white", width=2)
    pen.rectangle((15, 6, 25, 16), "#f6c55a", outline="white", width=2)
    image.resize((side, side), Image.Resampling.NEAREST).save(stream, "PNG")
    return stream.getvalue()


def _package() -> bytes:
    """This program, for the browser to run. Its entries are undated, so that it never varies."""
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        # In a checkout, encoders/ is a link.
        for folder, _, names in sorted(os.walk(_PACKAGE, followlinks=True)):
            for path in (Path(folder, name) for name in sorted(names)):
                name = path.relative_to(_PACKAGE.parent)
                if path.suffix in _PROGRAM_FILES and name.parts[1] not in _NOT_FOR_BROWSERS:
                    entry = zipfile.ZipInfo(name.as_posix())
                    archive.writestr(entry, path.read_bytes(), zipfile.ZIP_DEFLATED)
    return stream.getvalue()
