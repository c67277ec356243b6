"""What depends on a text's language: its sentences, their words and their endings."""
