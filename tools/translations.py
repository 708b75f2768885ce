"""Bring the .po files up to date with the source, and compile them: `python -m tools.translations`.

Run it after changing a message, translate what it lists, and run it again. A new language is a
code in `LANGUAGES`.
"""

import json
import re
from collections.abc import Iterator
from datetime import UTC, datetime
from html.parser import HTMLParser
from io import BytesIO
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from kenken_cp.language.catalogue import LANGUAGES, TRANSLATIONS, Language
from kenken_cp.language.techniques import technique_guide, technique_title
from kenken_cp.publishing.phrases import english_phrases

PACKAGE = TRANSLATIONS.parents[1]

# Each catalogue, and patterns for the Python or JavaScript sources of its messages.
DOMAINS = {
    "books": [],  # its messages are in language/books.toml
    "common": ["language/catalogue.py", "language/names.py"],
    "diagnoses": ["language/diagnoses.py"],
    "hints": [
        "language/hints.py",
        "language/placeholders.py",
        "language/sentences.py",
        "language/techniques.py",
    ],
    "page": ["web/static/index.html", "web/static/**/*.js"],
}
# A browser cannot read a .mo file, so a catalogue named "page" is compiled to JSON here.
PAGE_TRANSLATIONS = PACKAGE / "web" / "static" / "translations"

_KEYWORDS = {
    **dict.fromkeys(["say", "later"]),
    **dict.fromkeys(["say_plural", "sayPlural", "later_plural"], (1, 2)),
    **dict.fromkeys(["say_in", "sayIn"], ((1, "c"), 2)),
}
_HEADER = "# Model-translated: have a native speaker read it before you publish."
# A date that changed with every run would make every file look changed.
_DATE = datetime(2026, 1, 1, tzinfo=UTC)


class _HtmlTexts(HTMLParser):
    """The texts and labels that have a word, as web/static/ui/language.js looks them up."""

    def __init__(self, html: str) -> None:
        super().__init__()
        self.texts: list[str] = []
        self._untranslated_tag: str | None = None
        self.feed(html)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if ("translate", "no") in attrs:
            self._untranslated_tag = tag
        for name, value in attrs:
            if value and name in ("alt", "aria-label", "placeholder", "title"):
                self.handle_data(value)

    def handle_endtag(self, tag: str) -> None:
        if tag == self._untranslated_tag:
            self._untranslated_tag = None

    def handle_data(self, data: str) -> None:
        if not self._untranslated_tag and re.search("[a-z]{2}", data):
            self.texts.append(" ".join(data.split()))


def _extracted(domain: str) -> Catalog:
    template = Catalog(creation_date=_DATE)
    if domain == "books":
        for key, phrase in english_phrases().items():
            template.add(phrase, context=key)
    for path in sorted(path for pattern in DOMAINS[domain] for path in PACKAGE.glob(pattern)):
        if path.suffix == ".html":
            for text in _HtmlTexts(path.read_text(encoding="utf-8")).texts:
                template.add(text)
            continue
        method = "javascript" if path.suffix == ".js" else "python"
        found = extract_from_file(method, path, _KEYWORDS, ["Translators:"])
        for _, message, comments, context in found:
            template.add(message, auto_comments=comments, context=context)
    return template


def _source(domain: str, code: str) -> Path:
    return TRANSLATIONS / domain / f"{code}.po"


def _updated(template: Catalog, source: Path) -> Catalog:
    if source.exists():
        catalogue = read_po(BytesIO(source.read_bytes()), abort_invalid=True)
    else:
        catalogue = Catalog(
            source.stem,
            header_comment=_HEADER,
            project="kenken-cp",
            version="",
            msgid_bugs_address="none",
            last_translator="none",
            language_team="none",
            revision_date=_DATE,
            fuzzy=False,
        )
    catalogue.update(template)
    return catalogue


def catalogues() -> Iterator[tuple[str, str, Catalog]]:
    """The domain, the language, and its translations of the messages that the source has now."""
    for domain in DOMAINS:
        if template := _extracted(domain):
            for code in LANGUAGES[1:]:
                yield domain, code, _updated(template, _source(domain, code))


def compiled(domain: str, code: str, catalogue: Catalog) -> tuple[Path, bytes]:
    """In the page's JSON, a plural is a list of forms, and a context comes before `\\x04`."""
    if domain == "page":
        texts = {
            "\x04".join(filter(None, [m.context, m.id[0] if m.pluralizable else m.id])): m.string
            for m in catalogue
            if m.id and is_translated(m)
        }
        words = Language(code)
        for name in "placed digit", *(entry.name for entry in technique_guide(words)):
            texts[name] = technique_title(name, words)
        text = json.dumps(texts, ensure_ascii=False, indent=0, sort_keys=True)
        return PAGE_TRANSLATIONS / f"{code}.json", f"{text}\n".encode()
    write_mo(content := BytesIO(), catalogue)
    return _source(domain, code).with_suffix(".mo"), content.getvalue()


def is_translated(message) -> bool:
    return not message.fuzzy and all(message.string if message.pluralizable else [message.string])


def main() -> None:
    for domain, code, catalogue in catalogues():
        write_po(edited := BytesIO(), catalogue, width=100, ignore_obsolete=True)
        source = _source(domain, code)
        for path, content in (source, edited.getvalue()), compiled(domain, code, catalogue):
            path.parent.mkdir(exist_ok=True)
            path.write_bytes(content)
        if missing := sum(not is_translated(message) for message in catalogue if message.id):
            print(f"{source.relative_to(PACKAGE.parent)}: {missing} to translate")


if __name__ == "__main__":
    main()
