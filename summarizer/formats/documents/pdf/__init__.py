"""PDF: glyphs become lines, lines lose their running heads, and the rest become paragraphs."""
