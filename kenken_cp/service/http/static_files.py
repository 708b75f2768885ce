"""The page's files, read once. No request ever names a path on the disk."""

from kenken_cp.api.requests.replies import BYTES, HTML, JSON, PNG, SVG, TEXT, Reply
from kenken_cp.web import STATIC_FOLDER

_JAVASCRIPT = "text/javascript; charset=utf-8"
# Not `mimetypes`: on Windows it reads the registry, where .js may be text/plain, and a browser
# refuses to run such a module.
_MEDIA_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": HTML,
    ".ico": "image/x-icon",
    ".js": _JAVASCRIPT,
    ".json": JSON,
    ".mjs": _JAVASCRIPT,
    ".png": PNG,
    ".svg": SVG,
    ".txt": TEXT,
    ".webmanifest": "application/manifest+json",
    ".woff2": "font/woff2",
}


def static_files() -> dict[str, Reply]:
    """Each file by its address."""
    files = {
        f"/static/{path.relative_to(STATIC_FOLDER).as_posix()}": Reply(
            path.read_bytes(), _MEDIA_TYPES.get(path.suffix, BYTES)
        )
        for path in STATIC_FOLDER.rglob("*")
        if path.is_file()
    }
    return files | {"/": files["/static/index.html"]}
