"""Codes into words, in the reader's language. Outside a request the language is English."""
