"""The page as a player meets it."""

import base64
import json
import re
import time

from playwright.sync_api import expect

from kenken_cp import dumps

DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE, LANDSCAPE, NARROW = (
    {"viewport": {"width": width, "height": height}, "has_touch": True, "is_mobile": True}
    for width, height in [(390, 720), (720, 390), (320, 568)]
)

# Chromium logs every 4xx and 5xx as a console error; the page shows the API's as messages.
# The picture on which a tab rests between tests makes it ask for a favicon.
_REFUSAL = re.compile(r"Failed to load resource.* \S+/(v1/\w+\?\S*|favicon\.ico)")

# Only a hang ever reaches this.
PATIENCE_MS = 600_000
expect.set_options(timeout=PATIENCE_MS)


class Tab:
    """`faults` collects exceptions and console errors, such as CSP violations."""

    def __init__(self, page, url):
        self.page, self.url, self.faults = page, url, []
        self.view = page.locator(".view:not([hidden])")
        self.card = self.view.locator(".card")
        self.dialog = page.locator("dialog[open]")
        self.notices = page.locator("#notices")
        self.title = page.locator("#play-title")
        self.caption = self.view.locator(".caption")
        self.status = self.dialog.locator(".status")
        self.cells = self.view.locator("[role=gridcell]")
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("console", self._note_message)

    def _note_message(self, message):
        text = f"{message.text} {message.location['url']}"
        if message.type == "error" and not _REFUSAL.fullmatch(text):
            self.faults.append(text)

    def reset(self):
        """Forget all that a test has left behind."""
        self.page.unroute_all(behavior="ignoreErrors")
        self.page.goto(f"{self.url}/static/icon.svg")
        self.page.evaluate("localStorage.clear()")
        self.faults.clear()

    def go(self, fragment=""):
        """Open an address, and wait until the page has followed it and graded its puzzle."""
        address = f"{self.url}/#{fragment}"
        # Where only the fragment changes, `goto` would return before the page had heard of it.
        has_followed = self.page.evaluate(
            """(address) => new Promise((resolve) => {
                const isSamePage = location.href.split("#")[0] === address.split("#")[0];
                if (!isSamePage || location.href === address) return resolve(false);
                addEventListener("hashchange", () => resolve(true), { once: true });
                location = address;
            })""",
            address,
        )
        if not has_followed:
            self.page.goto(address)
        expect(self.cells.first).to_be_visible()
        self.wait_for_grade()
        return self

    def wait_for_grade(self):
        """A grade renames the game, saves it and redraws the card. Sites are not waited for."""
        view = self.page.locator("html:not(.site) #play:not([hidden], :has([data-tone=bad]))")
        expect(view.locator("h2", has_text=re.compile("puzzle$"))).to_have_count(0)

    def wait_for_layout(self):
        """A grid is fitted a frame after its room is known, and can be touched a frame later."""
        self.page.evaluate(
            "async () => { for (let n = 0; n < 3; n++) await new Promise(requestAnimationFrame); }"
        )

    def cell(self, row, column):
        """Rows and columns count from 1, as on the page."""
        return self.cells.filter(has_text=f"Row {row} column {column},")

    def centre(self, row, column):
        box = self.cell(row, column).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def click(self, *names):
        for name in names:
            self.button(name).click()

    def press(self, keys):
        for key in keys.split():
            self.page.keyboard.press(key)

    def tap(self, *targets):
        """Buttons by name, or cells. The browser makes a click of a touch only after its end."""
        for target in targets:
            self.page.evaluate("self.isTapped = false; void (onclick = () => (isTapped = true))")
            (self.button(target) if isinstance(target, str) else self.cell(*target)).tap()
            self.page.wait_for_function("() => isTapped")

    def drag(self, first, *rest):
        self.wait_for_layout()
        self.page.mouse.move(*self.centre(*first))
        self.page.mouse.down()
        for cell in rest:
            self.page.mouse.move(*self.centre(*cell))
        self.page.mouse.up()

    def swipe(self, first, *rest):
        """A flick of a finger. Its events carry their times, so its speed is not the machine's."""
        self.wait_for_layout()
        session = self.page.context.new_cdp_session(self.page)
        points = [dict(zip("xy", self.centre(*cell), strict=True)) for cell in (first, *rest)]
        moves = [("touchMove", [point]) for point in points[1:]]
        start = time.time()
        for step, (kind, at) in enumerate([("touchStart", points[:1]), *moves, ("touchEnd", [])]):
            event = {"type": kind, "touchPoints": at, "timestamp": start + step * 0.008}
            session.send("Input.dispatchTouchEvent", event)

    def paste(self, *contents):
        """Text, a puzzle, or the bytes of files, pasted wherever the focus is."""
        self._transfer("paste", "clipboardData", contents)

    def drop(self, *contents):
        self._transfer("drop", "dataTransfer", contents)

    def drop_picture_read_as(self, **reading):
        puzzles = [{"warnings": [], "picture": "data:image/svg+xml,<svg/>"} | reading]
        answer = {"puzzles": puzzles, "complete": True}
        self.page.route("**/v1/read?*", lambda route: route.fulfill(json=answer))
        self.go("enter").drop(b"a picture")

    def _transfer(self, kind, field, contents):
        files = [base64.b64encode(it).decode() for it in contents if isinstance(it, bytes)]
        texts = [it for it in contents if not isinstance(it, bytes)]
        texts = [it if isinstance(it, str) else dumps(it, format="json") for it in texts]
        self.page.evaluate(
            """([kind, field, files, texts]) => {
                const transfer = new DataTransfer();
                for (const file of files) {
                    const bytes = Uint8Array.from(atob(file), (c) => c.charCodeAt(0));
                    transfer.items.add(new File([bytes], "puzzle.dat"));
                }
                for (const text of texts) transfer.setData("text/plain", text);
                const event = new Event(kind, { bubbles: true, cancelable: true });
                document.activeElement.dispatchEvent(Object.assign(event, { [field]: transfer }));
            }""",
            [kind, field, files, texts],
        )

    def play(self, puzzle):
        self.paste(puzzle)
        self.card.get_by_role("button", name="Play it").click()
        self.wait_for_grade()

    def download(self, name):
        """Chromium only: Playwright is not told when Firefox saves a blob."""
        self.page.wait_for_timeout(110)  # It drops the eleventh download in a second.
        with self.page.expect_download() as download:
            self.click(name)
        return download.value.path().read_bytes()

    def take_hint(self):
        """Go through a hint's cards, and apply it."""
        self.press("h")
        expect(self.card).to_contain_text("Where to look")
        while self.card.get_attribute("data-tone") == "hint":
            self.press("h")

    def set_aid(self, words, is_on=True):
        self.click("Aids")
        self.dialog.get_by_label(words).set_checked(is_on)
        self.click("Close")

    def stop_the_clock(self):
        """On a busy machine, two keys could otherwise be too far apart to make one number."""
        self.page.evaluate("{ const now = performance.now(); performance.now = () => now; null }")

    def fill_storage(self):
        self.page.evaluate(
            """() => {
                for (let length = 1 << 22, key = 0; length; ) {
                    try { localStorage.setItem(key++, "x".repeat(length)); }
                    catch { length >>= 1; }
                }
            }"""
        )

    def digits(self):
        """The grid as rows such as `1 . 3`, with / between them."""
        return self.view.locator("[role=row]").evaluate_all(
            """(rows) => rows.map((row) => [...row.children]
                .map((cell) => cell.querySelector(".digit")?.textContent || ".")
                .join(" ")).join(" / ")"""
        )

    def clues(self):
        return [text for text in self.view.locator(".clue").all_text_contents() if text]

    def labelled(self, words):
        """The cells whose label, which is what a screen reader says, has these words."""
        labels = self.cells.locator(".unseen").all_text_contents()
        found = [re.match(r"Row (\d+) column (\d+)", label) for label in labels if words in label]
        return [(int(match[1]), int(match[2])) for match in found]

    def clipped(self):
        """The menus, buttons and titles whose words do not fit."""
        return self.page.evaluate(
            """() => {
                const pen = document.createElement("canvas").getContext("2d");
                const PARTS = "html, dialog, select, #play-title, .choice, button";
                const ARROW = 16;
                const isClipped = (part) => {
                    if (!part.matches("select")) return part.scrollWidth > part.clientWidth + 1;
                    const { font, paddingLeft } = getComputedStyle(part);
                    const room = part.clientWidth - 2 * parseFloat(paddingLeft) - ARROW;
                    pen.font = font;
                    return [...part.options].some(({ text }) => pen.measureText(text).width > room);
                };
                return [...document.querySelectorAll(PARTS)]
                    .filter((part) => part.clientWidth && isClipped(part))
                    .map((part) => part.id || part.name || part.textContent.trim().slice(0, 40));
            }"""
        )

    def wait_for_stored_pictures(self):
        """The database serves its requests in order, so this one comes after the page's."""
        self.page.evaluate(
            """async (name) => {
                const result = (request) =>
                    new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
                const database = await result(indexedDB.open(name));
                await result(database.transaction(name).objectStore(name).count());
                database.close();
            }""",
            "kenken-cp.pictures",
        )

    def stored(self):
        return self.page.evaluate("({ ...localStorage })")

    def store(self, records):
        """Write to the page's localStorage from a document that runs none of its scripts."""
        texts = {k: v if isinstance(v, str) else json.dumps(v) for k, v in records.items()}
        blank = {"content_type": "text/html", "body": '<link rel="icon" href="static/icon.svg">'}
        self.page.route("**/blank", lambda route: route.fulfill(**blank))
        self.page.goto(f"{self.url}/blank")
        self.page.evaluate("(texts) => void Object.assign(localStorage, texts)", texts)
