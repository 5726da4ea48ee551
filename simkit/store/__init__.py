"""The DuckDB schema, its one writer, and reading into polars."""
