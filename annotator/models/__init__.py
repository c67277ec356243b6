from annotator.models.accounts import Credential
from annotator.models.groups import Group
from annotator.models.participants import Answers
from annotator.models.rankings import Job, ModelChunk, Ranking, SavedModel
from annotator.models.references import Reference, SystemScores
from annotator.models.rounds import Round, Viewer
from annotator.models.studies import FOLDS, DeletedText, Genre, Sentence, Study, Text, TextEdit
from annotator.models.voting import Annotator, Ballot, Flag, Lease, ReplacedCode, Vote, Withdrawal
from annotator.models.work import Changes, FileChunk, Heartbeat, Queue, Task, Work

__all__ = [
    "FOLDS",
    "Annotator",
    "Answers",
    "Ballot",
    "Changes",
    "Credential",
    "DeletedText",
    "FileChunk",
    "Flag",
    "Genre",
    "Group",
    "Heartbeat",
    "Job",
    "Lease",
    "ModelChunk",
    "Queue",
    "Ranking",
    "Reference",
    "ReplacedCode",
    "Round",
    "SavedModel",
    "Sentence",
    "Study",
    "SystemScores",
    "Task",
    "Text",
    "TextEdit",
    "Viewer",
    "Vote",
    "Withdrawal",
    "Work",
]
