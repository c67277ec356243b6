"""The class list, credit, exclusion and withdrawal."""
