from annotator.models.accounts import Credential
from annotator.models.studies import FOLDS, Genre, Sentence, Study, Text
from annotator.models.training import LIVE_METHODS, Heartbeat, Job, Ranking, Task, Upload
from annotator.models.voting import Annotator, Ballot, Flag, Lease, Vote, Withdrawal

__all__ = [
    "FOLDS",
    "LIVE_METHODS",
    "Annotator",
    "Ballot",
    "Credential",
    "Flag",
    "Genre",
    "Heartbeat",
    "Job",
    "Lease",
    "Ranking",
    "Sentence",
    "Study",
    "Task",
    "Text",
    "Upload",
    "Vote",
    "Withdrawal",
]
