"""An outside system's file: a score for each sentence of some texts, or the sentences it picked."""
