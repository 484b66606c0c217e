"""Finds PDF pages that Philter would hand back as readable as they were: it reads text, not pictures."""

from docenrich.common.errors import DocumentError
from docenrich.common.pdf import open_pdf

# A scanner's stamp or a page number does not make a scan a text page.
_FEWEST_CHARACTERS = 50
_SMALLEST_SHARE = 0.25


def first_scanned_page(pdf: bytes) -> int | None:
    """The number of the first page that is mostly picture and has next to no text. Call it in a worker."""
    import pypdfium2.raw

    try:
        with open_pdf(pdf, None) as document:
            for number, page in enumerate(document, 1):
                if page.get_textpage().count_chars() < _FEWEST_CHARACTERS:
                    pictures = page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])
                    # A picture inside a form has bounds in the form's own units, so it counts in full.
                    whole = page.get_width() * page.get_height()
                    area = sum(
                        whole if picture.level else _area(*picture.get_bounds()) for picture in pictures
                    )
                    if area >= _SMALLEST_SHARE * whole:
                        return number
                page.close()
    except DocumentError:
        pass  # Whether a damaged or encrypted file can be read is for Philter to say.
    return None


def _area(left: float, bottom: float, right: float, top: float) -> float:
    return (right - left) * (top - bottom)
