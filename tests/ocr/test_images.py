import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageOps

from docenrich.common import pdf
from docenrich.common.errors import DocumentError
from docenrich.ocr.images import frames
from docenrich.ocr.limits import ScanLimits
from tests.ocr.scans import numbered, page, save

SCAN = page("Sample", size=(160, 64))


def read(data, **limits):
    return list(frames(data, ScanLimits(**limits)))


def looks_like(image, other):
    return (
        image.size == other.size
        and np.abs(np.asarray(image.convert("L"), int) - np.asarray(other)).mean() < 4
    )


def on_nothing():
    image = Image.new("RGBA", SCAN.size, "black")
    image.putalpha(ImageOps.invert(SCAN))
    return image


@pytest.mark.parametrize(
    "data",
    [
        save("PNG", on_nothing()),
        save("PNG", SCAN.convert("P")),
        save("PNG", Image.fromarray(np.asarray(SCAN, np.uint16) * 257)),
        save("TIFF", Image.fromarray(np.asarray(SCAN, np.uint16) * 16)),
        save("TIFF", SCAN.convert("1", dither=Image.Dither.NONE), compression="group4"),
        save("TIFF", SCAN.convert("RGB").convert("LAB")),
        save("JPEG", SCAN.convert("CMYK"), progressive=True),
        save("JPEG", SCAN, exif=b"Exif\0\0broken"),
        save("MPO", SCAN, SCAN.resize((16, 8))),
        save("WEBP", SCAN),
    ],
    ids=["alpha", "palette", "16-bit", "12-bit", "fax", "lab", "cmyk", "bad-exif", "preview", "webp"],
)
def test_every_way_of_saving_gives_the_same_page(data):
    (image,) = read(data)
    assert looks_like(image, SCAN)


@pytest.mark.parametrize("file_format", ["JPEG", "PNG", "TIFF"])
@pytest.mark.parametrize(
    ("orientation", "stored"), [(6, "ROTATE_90"), (3, "ROTATE_180"), (2, "FLIP_LEFT_RIGHT")]
)
def test_exif_rotation_is_applied(file_format, orientation, stored):
    exif = Image.Exif()
    exif[0x0112] = orientation
    (image,) = read(save(file_format, SCAN.transpose(Image.Transpose[stored]), exif=exif))
    assert looks_like(image, SCAN)


def test_a_standard_fax_gets_square_pixels():
    assert read(save("TIFF", SCAN, dpi=(200, 100)))[0].size == (160, 128)


def test_limits_hold_for_every_frame():
    assert [image.width for image in read(numbered("TIFF", 3), max_pages=3)] == [101, 102, 103]
    with pytest.raises(DocumentError, match="Maximum Pages"):
        read(numbered("TIFF", 3), max_pages=2)
    with pytest.raises(DocumentError, match="103 by 100"):
        read(numbered("TIFF", 3), max_pixels=10_200)


@pytest.mark.filterwarnings("ignore")
@given(st.sampled_from(["PNG", "JPEG", "TIFF"]), st.floats(0, 0.9))
def test_a_file_that_is_cut_off_is_refused(file_format, share):
    data = save(file_format, SCAN, SCAN) if file_format == "TIFF" else save(file_format, SCAN)
    with pytest.raises(DocumentError):
        read(data[: int(len(data) * share)])


@given(st.integers(1, 14_400), st.integers(1, 14_400), st.integers(100, 50_000))
def test_a_pdf_page_is_rendered_within_the_pixel_limit(width, height, limit):
    with pdf.open_pdf(numbered("PDF", 1)) as document:
        image = pdf.render_page(document.new_page(width, height), dpi=200, max_pixels=limit)
    assert 0 < image.width * image.height <= limit
