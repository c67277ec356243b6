import pytest


@pytest.fixture
def ids(study):
    return list(study.texts.order_by("number").values_list("pk", flat=True))


@pytest.fixture
def post(staff):
    """Post to the rounds of the study "class", and return the answer, which must have `status`."""

    def post(path="", status=200, **body):
        response = staff.post(f"/api/studies/class/rounds{path}", body, "application/json")
        assert response.status_code == status, response.text
        return response.json()

    return post


@pytest.fixture
def groups(study):
    """Each has a `join_code`, so a `Student` can join by it."""
    return [study.groups.create(name=name) for name in ("Monday", "Tuesday")]
