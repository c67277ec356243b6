import pytest


@pytest.fixture
def arrange(signed_in):
    """Save the participants' page of the study "class"."""

    def arrange(**fields):
        return signed_in.post("/studies/class/participants/", {"pass_percent": 50, **fields})

    return arrange
