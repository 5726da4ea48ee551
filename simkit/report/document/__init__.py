"""What a report holds and in which order, before `render` lays it out."""
