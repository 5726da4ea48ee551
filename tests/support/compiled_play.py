"""Playing a user's game in this process, by its compiled rules or by its own."""

from math import inf

from simkit.compiling.compiler import Compiler
from simkit.plan.experiment import read_request
from simkit.plan.planner import make_plan
from simkit.runner.worker import Worker


class Player:
    """Plays a game as one worker does, but compiles its rules only when it is told to."""

    def __init__(self, game, **options):
        options = {"bots": ["random"], "games": 10_000_000} | options
        self.worker = Worker(make_plan(read_request(str(game), options)))
        self.worker.game(0, self.worker.plan.line_ups[0].party)
        self.games = self.worker.compiled_rules.games
        self.compiler = Compiler(self.games[0])

    def compile(self):
        self.compiler.library.build()
        self.compiler.speed_up(self.games, inf)
        return self

    @property
    def is_compiled(self):
        return all(map(self.compiler.is_used_by, self.games))

    def play(self, start, stop):
        return self.compiler.checked(lambda: self.worker._play(start, stop))

    def rows(self, games):
        chunk = self.play(0, games)
        columns = [column for table in chunk.tables.values() for column in table.values()]
        return [list(column) for column in columns], chunk.moves, chunk.fault
