"""What `import simkit` offers: one module for each group of commands, and `authoring`."""
