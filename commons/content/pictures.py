"""Uploaded pictures: checked, drawn again as WebP, stored under a random name and served."""

import re
from io import BytesIO
from typing import IO, Any
from uuid import uuid4

from django import forms
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import transaction
from django.http import Http404, HttpResponse
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _
from PIL import Image, ImageOps

FORMATS = ("JPEG", "PNG", "WEBP", "GIF")
MAX_MEGABYTES = 10
MAX_MEGAPIXELS = 50
STORED_NAME = re.compile(r"[0-9a-f]{32}\.webp")


class PictureField(forms.FileField):
    """Cleans to the bytes of a WebP picture no larger than `size`, or to None with no upload.

    With `crop` the picture is cut around its centre to the shape of `size`. Only its pixels are
    kept, so neither a photograph's location nor anything hidden in the file reaches a visitor.
    """

    widget = forms.FileInput(attrs={"accept": "image/jpeg,image/png,image/webp,image/gif"})
    default_error_messages = {
        "bytes": _("This file is larger than %(limit)s MB. Choose a smaller picture."),
        "pixels": _("This picture has more than %(limit)s megapixels. Choose a smaller one."),
        "format": _("This is not a JPEG, PNG, WebP or GIF picture, or the file is damaged."),
    }

    def __init__(self, *, size: tuple[int, int], crop: bool = False, **kwargs: Any) -> None:
        limits = _("JPEG, PNG, WebP or GIF, up to {megabytes} MB and {megapixels} megapixels.")
        kwargs.setdefault(
            "help_text", format_lazy(limits, megabytes=MAX_MEGABYTES, megapixels=MAX_MEGAPIXELS)
        )
        super().__init__(**kwargs)
        self.size, self.crop = size, crop

    def clean(self, data: Any, initial: Any = None) -> bytes | None:
        upload = super().clean(data)
        if not upload:
            return None
        if upload.size > MAX_MEGABYTES * 2**20:
            raise self._refusal("bytes", MAX_MEGABYTES)
        try:
            picture = self._decode(upload)
        except (Image.DecompressionBombError, Image.DecompressionBombWarning):
            raise self._refusal("pixels", MAX_MEGAPIXELS) from None
        except Exception:  # Pillow's decoders raise a dozen kinds of error on a damaged file.
            raise self._refusal("format") from None
        return _as_webp(_fitted(picture, self.size, self.crop))

    def _decode(self, upload: IO[bytes]) -> Image.Image:
        picture: Image.Image = Image.open(upload, formats=FORMATS)
        # Only the header has been read so far.
        if picture.width * picture.height > MAX_MEGAPIXELS * 10**6:
            raise Image.DecompressionBombError
        # A JPEG decodes at a fraction of its size, in a fraction of the time and memory.
        picture.draft(None, (2 * max(self.size),) * 2)
        ImageOps.exif_transpose(picture, in_place=True)
        if picture.mode.startswith("I;16"):  # Converting would clip all but the darkest to white.
            picture = picture.point(lambda level: level / 257)
        return picture.convert("RGBA" if picture.has_transparency_data else "RGB")

    def _refusal(self, code: str, limit: int | None = None) -> forms.ValidationError:
        return forms.ValidationError(self.error_messages[code], code, {"limit": limit})


def _fitted(picture: Image.Image, size: tuple[int, int], crop: bool) -> Image.Image:
    """Never enlarged: that would add bytes and no detail."""
    if not crop:
        picture.thumbnail(size, Image.Resampling.LANCZOS)
        return picture
    scale = min(1, picture.width / size[0], picture.height / size[1])
    width, height = (max(1, round(side * scale)) for side in size)
    return ImageOps.fit(picture, (width, height), Image.Resampling.LANCZOS)


def _as_webp(picture: Image.Image) -> bytes:
    picture.info.clear()
    encoded = BytesIO()
    picture.save(encoded, "WEBP", quality=85)
    return encoded.getvalue()


def store_picture(data: bytes) -> str:
    """Keep what a PictureField cleaned to, and return its name. A name is never used again."""
    name = f"{uuid4().hex}.webp"
    default_storage.save(_path(name), ContentFile(data))
    return name


def delete_picture(name: str) -> None:
    """Remove the file once the transaction commits, so that a rollback still finds it."""
    if name:
        transaction.on_commit(lambda: default_storage.delete(_path(name)), robust=True)


def picture_response(name: str, *, public: bool) -> HttpResponse:
    """Serve a stored picture, at a URL that holds its name.

    A browser keeps a public one for good, and any other not at all. A shared cache keeps neither,
    since it would go on serving them after a community, or the whole site, is closed to visitors.
    """
    if not STORED_NAME.fullmatch(name):
        raise Http404
    try:
        with default_storage.open(_path(name)) as file:
            response = HttpResponse(file.read(), content_type="image/webp")
    except FileNotFoundError:
        raise Http404 from None
    response["Cache-Control"] = "private, max-age=31536000, immutable" if public else "no-store"
    return response


def _path(name: str) -> str:
    return f"pictures/{name}"
