"""The parts of the export formats, which `writing` names."""
