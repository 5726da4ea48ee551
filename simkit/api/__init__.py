"""What `import simkit` offers. Each command is declared here once, for Python and the shell."""

# The modules that declare commands, each with its heading in `simkit --help`.
QUESTIONS = {
    "runs": "How do I get some games played?",
    "reports": "Is the game balanced?",
    "changes": "What would a change do?",
    "balancing": "What should I change?",
    "people": "How do people do?",
    "projects": "How do I bring my own cards, or my own game?",
    "strategies": "Is my strategy better?",
    "database": "What happened in those games?",
}
