"""Small PDFs, written by hand so that a test can say where each line stands."""

import textwrap
import zlib

PICTURE = "q 595 0 0 842 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q "
LIGATURE, ACUTE = "\xae", "\xc2"  # fi and ´ in Adobe's standard encoding


def line(text, x=72, y=700, size=10, bold=False):
    """Courier, so each letter is 0.6 of the size wide. `y` counts from the page's foot."""
    return (
        f"BT /{'B' if bold else 'R'} {size} Tf {x} {y} Td <{text.encode('latin-1').hex()}> Tj ET "
    )


def lines(texts, x=72, y=700, size=10):
    return [line(text, x, y - 1.2 * size * row, size) for row, text in enumerate(texts)]


def wrapped(prose, width):
    return textwrap.wrap(prose, width)


def pdf(*pages, trailer=""):
    """Each page is what it draws. PDFium rebuilds the table of offsets that is left out here."""
    fonts = "".join(
        f"/{key} <</Type/Font/Subtype/Type1/BaseFont/{name}>>"
        for key, name in [("R", "Courier"), ("B", "Courier-Bold")]
    )
    kids = " ".join(f"{3 + 2 * number} 0 R" for number in range(len(pages)))
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>".encode(),
    ]
    for page in pages:
        stream = page if isinstance(page, bytes) else zlib.compress("".join(page).encode())
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Resources<</Font<<{fonts}>>>>"
            f"/Contents {len(objects) + 2} 0 R>>".encode(),
            b"<</Filter/FlateDecode/Length %d>>stream\n%b\nendstream" % (len(stream), stream),
        ]
    body = b"".join(b"%d 0 obj\n%b\nendobj\n" % pair for pair in enumerate(objects, 1))
    return b"%PDF-1.4\n" + body + f"trailer<</Root 1 0 R{trailer}>>\n%%EOF".encode()
