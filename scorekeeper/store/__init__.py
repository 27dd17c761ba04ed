"""All SQL. A match is an append-only list of changes; everything else is derived from it."""
