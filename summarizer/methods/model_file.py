"""A model's file: a ZIP of `model.json` and of raw arrays. Nothing in it is ever run."""

import json
import math
import os
import zlib
from contextlib import nullcontext
from io import BytesIO
from os import PathLike
from pathlib import Path
from typing import Any, BinaryIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

import numpy as np

from summarizer.errors import InputError
from summarizer.messages import _
from summarizer.methods.state import State, require

Place = str | PathLike[str] | BinaryIO

FORMAT, VERSION = "sumvote-model", 1
HEADER = "model.json"
TYPES = ("<f4", "<f8", "<i2", "<i4", "<i8")
MAX_BYTES = 1 << 30  # unpacked
MAX_HEADER_BYTES = 1 << 25
MAX_DIRECTORY_BYTES = 1 << 16  # a ZIP's list of members, which is read before any can be counted
# What wrong bytes, or a wrong value in the header, raise on their way to a model.
DAMAGE = (
    ArithmeticError,
    AttributeError,
    BadZipFile,
    EOFError,
    KeyError,
    RuntimeError,
    TypeError,
    ValueError,
    zlib.error,
)


class ModelFileError(InputError):
    """A file is no model, is damaged, or cannot be read or written."""


def write_model(place: Place, header: dict[str, Any], state: State) -> None:
    """The same model gives the same bytes. A failure leaves an older file whole."""
    arrays = {name: value for name, value in state.items() if isinstance(value, np.ndarray)}
    described = {
        "format": FORMAT,
        "format_version": VERSION,
        **header,
        "arrays": {name: {"type": a.dtype.str, "shape": a.shape} for name, a in arrays.items()},
        "values": {name: value for name, value in state.items() if name not in arrays},
    }
    head = json.dumps(described, allow_nan=False).encode()
    _check_size(len(head), len(head) + sum(array.nbytes for array in arrays.values()))
    packed = BytesIO()
    with ZipFile(packed, "w") as archive:
        archive.writestr(ZipInfo(HEADER), head, ZIP_DEFLATED)
        for name, array in arrays.items():
            archive.writestr(ZipInfo(name), array.tobytes(), ZIP_DEFLATED, compresslevel=1)
    if not isinstance(place, str | PathLike):
        place.write(packed.getbuffer())
        return
    path = Path(place).resolve()
    partial = path.with_name(f".{os.urandom(8).hex()}.partial")
    try:
        if path.exists() and not path.is_file():  # a device or a pipe must not be replaced
            path.write_bytes(packed.getbuffer())
        else:
            partial.write_bytes(packed.getbuffer())
            partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def read_model(place: Place) -> tuple[dict[str, Any], State]:
    """Return the header and the state. Damage raises one of DAMAGE."""
    with (
        Path(place).open("rb") if isinstance(place, str | PathLike) else nullcontext(place) as file
    ):
        file.seek(0)
        if file.read(4) != b"PK\3\4":
            raise _foreign()
        file.seek(-10, os.SEEK_END)  # to the directory's size, in the record that ends a ZIP
        if int.from_bytes(file.read(4), "little") > MAX_DIRECTORY_BYTES:
            raise BadZipFile("its end is missing or wrong")
        with ZipFile(file) as archive:
            header = _read_header(archive)
            arrays = {
                name: _array(archive, name, **a) for name, a in dict(header["arrays"]).items()
            }
    return header, State(header["values"], **arrays)


def _read_header(archive: ZipFile) -> dict[str, Any]:
    if HEADER not in archive.namelist():
        raise _foreign()
    members = archive.infolist()
    _check_size(archive.getinfo(HEADER).file_size, sum(member.file_size for member in members))
    require(all(m.compress_type in (ZIP_STORED, ZIP_DEFLATED) for m in members), "its compression")
    header = json.loads(_member(archive, HEADER))
    if not isinstance(header, dict) or header.get("format") != FORMAT:
        raise _foreign()
    check_version(header["format_version"], VERSION)
    return header


def _member(archive: ZipFile, name: str) -> bytes:
    with archive.open(name) as member:  # without a size, `read` unpacks whatever there is
        return member.read(archive.getinfo(name).file_size)


def _array(archive: ZipFile, name: str, type: str, shape: list[int]) -> np.ndarray:
    require(type in TYPES and len(shape) <= 2 and all(isinstance(n, int) for n in shape), name)
    require(math.prod(shape) * np.dtype(type).itemsize == archive.getinfo(name).file_size, name)
    return np.frombuffer(_member(archive, name), type).reshape(shape)


def check_version(found: object, newest: int) -> None:
    if not isinstance(found, int) or found < 1:
        raise ValueError("its version is wrong")
    if found > newest:
        raise ModelFileError(_("This model is from a later release. Upgrade sumvote to read it."))


def _check_size(header: int, total: int) -> None:
    if header > MAX_HEADER_BYTES or total > MAX_BYTES:
        raise ModelFileError(
            _("This model is too large: a file holds at most 1 GB of numbers and 32 MB of words.")
        )


def _foreign() -> ModelFileError:
    return ModelFileError(_("This is not a sumvote model. `sumvote train` writes one."))
