"""The kinds of bot. `simkit.plan.bot_lookup` finds a bot by its name or path."""
