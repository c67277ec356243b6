"""How large a request's body may be. A view that needs more than the default is listed here."""

KB, MB = 10**3, 10**6

DEFAULT_LIMIT = 16 * KB
# By the name of the URL, and only for those whom it serves. A character may take 12 bytes.
STUDENT_LIMITS = {
    "api:put_ballot": 160 * KB,  # each of 20,000 sentences
    "api:consent": 250 * KB,  # a wording of 20,000 characters
}
STAFF_LIMITS = {
    **dict.fromkeys(
        ("settings", "change-students", "change-texts", "export", "answer-import"), 1 * MB
    ),
    **dict.fromkeys(("round", "new-round", "api:rounds", "api:round"), 100 * KB),
    "participants": 1 * MB,
    **dict.fromkeys(("reference", "api:put_reference", "api:move_students"), 1 * MB),
    "roster": 10 * MB,  # a class list of 20,000 rows
    **dict.fromkeys(("systems", "api:systems"), 105 * MB),
    "api:request_summary": 25 * MB,
    # 100 MB of files, and the form around them
    **dict.fromkeys(("add-texts", "summarize", "api:start_import"), 105 * MB),
}

# Set in the WSGI environment while the server asks whether it may read the body.
UNREAD = "sumvote.unread"
