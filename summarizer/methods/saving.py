"""Saving a trained model with what it was trained from, and loading it again."""

import hashlib
import json
from collections.abc import Iterable
from os import PathLike
from typing import Any

import numpy as np

from summarizer import __version__
from summarizer.messages import _
from summarizer.methods import model_file
from summarizer.methods.base import Model, Origin
from summarizer.methods.model_file import ModelFileError, Place
from summarizer.methods.registry import METHODS, method_module, train
from summarizer.methods.state import State, require
from summarizer.text import Text, record_from_text


def save_model(model: Model, place: Place) -> None:
    method, settings, corpus = model.origin
    header = {
        "release": __version__,
        "method": method,
        "method_version": METHODS[method].version,
        "settings": {name: _plain(value) for name, value in settings.items()},
        "corpus_sha256": corpus if isinstance(corpus, str) else corpus_hash(corpus),
    }
    try:
        model_file.write_model(place, header, model.state())
    except OSError as error:
        raise ModelFileError(f"Cannot write {place}: {error.strerror}.") from error


def load_model(place: Place) -> Model:
    """Read a model from a path or a binary file. Its scores are those of the one that was saved."""
    name = f"{place}: " if isinstance(place, str | PathLike) else ""
    try:
        return _restore(*model_file.read_model(place))
    except ModelFileError as error:
        raise ModelFileError(f"{name}{error}") from None
    except OSError as error:
        raise ModelFileError(f"{name}Cannot read this model: {error.strerror or error}.") from error
    except model_file.DAMAGE as error:
        message = _("This model is damaged (%(cause)s). Copy or train it again.")
        raise ModelFileError(name + message % {"cause": ascii(error)[:100]}) from error


def _restore(header: dict[str, Any], state: State) -> Model:
    method, settings, corpus = header["method"], dict(header["settings"]), header["corpus_sha256"]
    require(isinstance(method, str) and isinstance(corpus, str), "its description")
    model_file.check_version(
        header["method_version"], METHODS[method].version if method in METHODS else 0
    )
    if state or METHODS[method].needs_training:
        model: Model = method_module(method, to_restore=True).restore(state)
    else:  # such a model is nothing but its settings
        model = train([], method, **settings)
    return model.with_origin(Origin(method, settings, corpus))


def corpus_hash(texts: Iterable[Text]) -> str:
    """Return the SHA-256 of the texts as a corpus file, as an evaluation's results give it."""
    digest = hashlib.sha256()
    for text in texts:
        line = json.dumps(record_from_text(text), ensure_ascii=False, default=_plain) + "\n"
        digest.update(line.encode(errors="surrogatepass"))
    return digest.hexdigest()


def _plain(value: object) -> object:
    """Return a setting as JSON can hold it."""
    if isinstance(value, np.generic):
        value = value.item()
    if isinstance(value, float) and not np.isfinite(value):
        return str(value)
    return value if isinstance(value, dict | list | tuple | int | float | None) else str(value)
