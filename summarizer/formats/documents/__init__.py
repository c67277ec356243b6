"""Files that hold one text: plain text, Markdown, Word, PDF and saved web pages."""
