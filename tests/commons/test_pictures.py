from io import BytesIO

import pytest
from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import SimpleUploadedFile
from django.http import Http404
from PIL import ExifTags, Image

from commons.content.pictures import PictureField, delete_picture, picture_response, store_picture


def cleaned(file, size=(100, 100), **options):
    return Image.open(BytesIO(PictureField(size=size, **options).clean(file)))


@pytest.mark.parametrize(
    ("format", "mode"),
    [("JPEG", "RGB"), ("JPEG", "CMYK"), ("PNG", "LA"), ("WEBP", "RGB"), ("GIF", "P")],
)
def test_every_format_becomes_a_webp_that_fits_whatever_its_name(upload, format, mode):
    picture = cleaned(upload(format=format, mode=mode, colour=0))
    assert (picture.format, picture.size) == ("WEBP", (100, 50))


def test_cropping_gives_the_shape_and_never_enlarges(upload):
    assert cleaned(upload((400, 200)), crop=True).size == (100, 100)
    assert cleaned(upload((400, 30)), crop=True).size == (30, 30)


def test_a_photograph_is_turned_upright_and_loses_its_metadata_and_payload(upload):
    exif = Image.Exif()
    exif.update({ExifTags.Base.Orientation: 6, ExifTags.Base.Artist: "SECRET"})
    photograph = upload(format="JPEG", exif=exif, comment="SECRET").read() + b"SECRET"
    data = PictureField(size=(100, 100)).clean(SimpleUploadedFile("a.jpg", photograph))
    assert Image.open(BytesIO(data)).size == (50, 100)
    assert b"SECRET" not in data


def test_transparency_is_kept(upload):
    assert cleaned(upload(mode="RGBA", colour=(0, 0, 0, 0))).getpixel((5, 5))[3] == 0


def test_sixteen_bit_grey_stays_grey(upload):
    red, _, _ = cleaned(upload(mode="I;16", colour=2**15)).getpixel((5, 5))
    assert red == pytest.approx(128, abs=3)


def test_other_formats_and_damaged_files_are_refused(upload):
    for data in (b"<svg/>", upload(format="TIFF").read(), upload().read()[:200]):
        with pytest.raises(ValidationError, match="not a JPEG, PNG, WebP or GIF"):
            cleaned(SimpleUploadedFile("a.png", data))


def test_too_many_bytes_are_refused():
    with pytest.raises(ValidationError, match="larger than 10 MB"):
        cleaned(SimpleUploadedFile("a.png", bytes(10 * 2**20 + 1)))


def test_too_many_pixels_are_refused_from_the_header_alone(upload):
    header = upload((8000, 7000), mode="1", colour=0).read()[:100]
    with pytest.raises(ValidationError, match="more than 50 megapixels"):
        cleaned(SimpleUploadedFile("a.png", header))


def test_no_upload_cleans_to_none_even_when_there_is_a_picture_already():
    assert PictureField(size=(9, 9), required=False).clean(None, "old.webp") is None


def test_only_a_public_picture_may_be_cached():
    name = store_picture(b"pixels")
    assert "immutable" in picture_response(name, public=True)["Cache-Control"]
    assert picture_response(name, public=False)["Cache-Control"] == "no-store"


def test_a_picture_is_deleted_only_on_commit(db, django_capture_on_commit_callbacks):
    name = store_picture(b"pixels")
    with django_capture_on_commit_callbacks(execute=True):
        delete_picture(name)
        assert picture_response(name, public=True).content == b"pixels"
    with pytest.raises(Http404):
        picture_response(name, public=True)


@pytest.mark.parametrize("name", ["", "../other.webp", "0" * 32 + ".webp"])
def test_a_name_that_was_never_stored_is_not_found(name):
    with pytest.raises(Http404):
        picture_response(name, public=True)
