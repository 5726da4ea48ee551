"""What `import simkit` offers. Figures come back as polars frames, with shares from 0 to 1."""
