"""One reader for each kind of file. Each yields entries, which `reading` makes into texts."""
