"""Tables with a row for each text, sentence or vote, as CSV or as a workbook."""
