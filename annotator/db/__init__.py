"""Transactions, locks and raw SQL: where SQLite and PostgreSQL differ."""
