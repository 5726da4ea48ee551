"""The place under which `Ignored` was released. See `simkit.errors`."""
