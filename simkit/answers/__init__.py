"""The one form of an answer, `Result`, and how it is laid out."""
