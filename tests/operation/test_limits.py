"""Past each limit the answer is a refusal that names it, in a process with little memory."""

import io
import os
import resource
import struct
import subprocess
import sys
import zipfile
import zlib
from contextlib import contextmanager
from pathlib import Path

import openpyxl
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.forms import ValidationError
from django.test import Client

from commons.content.pictures import PictureField
from courses.catalogue import prerequisites
from courses.records.pasting.review import review
from recommender.errors import Refused
from recommender.flexrecs.parsing import parse
from recommender.importing.actions import import_file

pytestmark = pytest.mark.system
MB = 2**20
# Beyond what the process holds already.
SPARE_MEMORY = 600 * MB


def workbook(cells, shared="x"):
    """With this XML for its cells, and one text that they may share."""
    openpyxl.Workbook().save(plain := io.BytesIO())
    parts = {
        "xl/worksheets/sheet1.xml": f"<worksheet><sheetData>{cells}</sheetData></worksheet>",
        "xl/sharedStrings.xml": f"<sst><si><t>{shared}</t></si></sst>",
    }
    with (
        zipfile.ZipFile(plain) as source,
        zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as book,
    ):
        for name, part in ({name: source.read(name) for name in source.namelist()} | parts).items():
            book.writestr(name, part)
    return packed.getvalue()


def padded(data, megabytes):
    with (
        zipfile.ZipFile(book := io.BytesIO(data), "a", zipfile.ZIP_DEFLATED, compresslevel=1) as to,
        to.open("xl/padding.xml", "w") as part,
    ):
        for _ in range(megabytes):
            part.write(bytes(MB))
    return book.getvalue()


def corners(address, quote='"'):
    cells = (f"<row><c r={quote}{each}{quote}><v>1</v></c></row>" for each in ("A1", address))
    return workbook("".join(cells))


def png(side):
    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    header = chunk(b"IHDR" + struct.pack(">IIBBBBB", side, side, 8, 2, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT" + zlib.compress(bytes(99)))


def file(kind, data):
    return import_file("courses" if kind == "programs" else "communities", kind, data)


def picture(data):
    return PictureField(size=(64, 64)).clean(SimpleUploadedFile("a.png", data))


WIDE = b"user," + b",".join(b"c%d" % n for n in range(999))
ALIASES = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(60))
STEPS = "name: a\ntitle: A\nsteps:\n" + "".join(f"  s{n}: {{model: als}}\n" for n in range(41))
REPEATED = '<row><c t="s"><v>0</v></c></row>' * 100_000
REFUSALS = [
    ("larger than 500 MB", lambda: file("friends", bytes(500_000_001))),
    ("25,000,000 lines", lambda: file("friends", b"user,friend" + b"\n" * 25_000_001)),
    ("100,000 lines, the limit for 1,000", lambda: file("people", WIDE + b"\na" * 1_000_000)),
    ("1,000 columns", lambda: file("friends", (b"user,friend" + b"," * 3_000_000 + b"\n") * 20)),
    ("longer than 4 MB", lambda: file("friends", b"user,friend\n" + b"," * 20 * MB)),
    ("Shorten it to 255", lambda: file("friends", b"user,friend\na," + b"b" * 256)),
    ("Shorten it to 10,000", lambda: file("posts", b"user,item,text\na,b," + b"c" * 10_001)),
    ("unpacks to more than 250 MB", lambda: file("friends", padded(workbook(""), 240))),
    ("10,000,000 cells", lambda: file("friends", corners("XFD1048576"))),
    ("1,500 MB of memory", lambda: file("friends", corners("ZZ140000", "'"))),
    ("10 MB", lambda: picture(bytes(10 * MB + 1))),
    ("50 megapixels", lambda: picture(png(7100))),
    ("50 megapixels", lambda: picture(png(100_000))),
    ("20000 characters", lambda: parse("#" * MB)),
    ("nested too deeply", lambda: parse("[" * 20_000)),
    ("aliases", lambda: parse(ALIASES)),
    ("at most 40", lambda: parse(STEPS)),
    ("2,000,000 characters", lambda: file("programs", b"#" * 2 * MB)),
    ("nested too deeply", lambda: file("programs", b"[" * MB)),
    ("100,000 values", lambda: file("programs", ALIASES.encode())),
    (
        "10 deep",
        lambda: prerequisites.parse('("a" or ("b" and ' * 6 + '"c"' + "))" * 6, strict=True),
    ),
    ("100 kB", lambda: review(0, b"a" * 100_001)),
    ("3,000 lines", lambda: review(0, b"a\n" * 3001)),
    ("300 courses", lambda: review(0, b"Fall 2024 ART 101 Drawing 3.0 A\n" * 301)),
    ("in parts", lambda: review(0, corners("ZZ14000"))),
    ("in parts", lambda: review(0, workbook(REPEATED[:1_600_000], "x" * 100_000))),
]


@contextmanager
def little_memory():
    held = int(Path("/proc/self/statm").read_text().split()[0]) * os.sysconf("SC_PAGE_SIZE")
    before = resource.getrlimit(resource.RLIMIT_AS)
    resource.setrlimit(resource.RLIMIT_AS, (held + SPARE_MEMORY, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_AS, before)


def check_files_and_texts():
    for words, attempt in REFUSALS:
        with pytest.raises((Refused, ValidationError), match=words):
            attempt()


def check_requests(settings):
    call_command("api_key", "test", "--catalogue", "shop", stdout=(key := io.StringIO()))
    client = Client(headers={"Authorization": f"Api-Key {key.getvalue().strip()}"})

    def answer(body, **meta):
        sent = client.post("/api/v1/catalogues/shop/items/", body, "application/json", **meta)
        return sent.status_code, sent.text

    assert answer([{"item": n, "description": "x" * 10_000} for n in range(900)])[0] == 200
    for status, words, (given, text) in [
        (413, "100 MB", answer("[]", CONTENT_LENGTH=str(101 * MB))),
        (413, "10 MB", answer(" " * 11 * MB)),
        (400, "10000 rows", answer("[" + "[]," * 3_000_000 + "[]]")),
        (400, "too many parts", answer("[" * MB)),
        (400, "5 deep", answer('[{"item": 1, "attributes": {"a": [[[[[1]]]]]}}]')),
    ]:
        assert (given, words in text) == (status, True), text
    settings.REQUESTS_PER_MINUTE = 1
    assert 429 in {answer("[]")[0] for _ in range(3)}


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems do not enforce the cap.")
def test_past_every_limit_the_refusal_is_clear_and_takes_little_memory(db, settings):
    if "CAPPED" in os.environ:
        with little_memory():
            check_files_and_texts()
            check_requests(settings)
        return
    # Running out of memory can end a process, so this test runs itself in another, on SQLite.
    own = {name: value for name, value in os.environ.items() if name != "DATABASE_URL"}
    command = [sys.executable, "-m", "pytest", "-q", "--tb=short", __file__]
    ran = subprocess.run(command, env=own | {"CAPPED": ""}, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stdout + ran.stderr
