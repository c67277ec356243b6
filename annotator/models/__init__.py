from annotator.models.accounts import Credential
from annotator.models.rankings import Job, Ranking
from annotator.models.studies import FOLDS, DeletedText, Genre, Sentence, Study, Text, TextEdit
from annotator.models.voting import Annotator, Ballot, Flag, Lease, ReplacedCode, Vote, Withdrawal
from annotator.models.work import Changes, FileChunk, Heartbeat, Queue, Task, Work

__all__ = [
    "FOLDS",
    "Annotator",
    "Ballot",
    "Changes",
    "Credential",
    "DeletedText",
    "FileChunk",
    "Flag",
    "Genre",
    "Heartbeat",
    "Job",
    "Lease",
    "Queue",
    "Ranking",
    "ReplacedCode",
    "Sentence",
    "Study",
    "Task",
    "Text",
    "TextEdit",
    "Vote",
    "Withdrawal",
    "Work",
]
