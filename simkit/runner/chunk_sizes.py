"""Choosing how many games go into a chunk, by how long the earlier chunks took.

The clock changes no stored row, because a game does not depend on the chunk that it is in.
"""

from math import ceil
from statistics import median_low

CHUNK_SECONDS = 0.1
CHUNK_BYTES = 1_000_000  # on disk: in a worker's memory it is ten times that
MOST_GROWTH_PER_WAVE = 30
# Results wait until they are fetched, so only so many chunks are handed out at once.
CHUNKS_PER_WORKER = 40
MOST_CHUNKS_PER_WAVE = 400


class ChunkSizer:
    """Divides games into chunks, one wave at a time. A wave is the chunks handed out together.

    The first chunks hold one game each, and waves are short until the size has settled.

    Args:
        worker_count: How many chunks are played at once.

    Attributes:
        seconds_per_game: How long a game of the last wave took, or 0 before the first wave.
    """

    def __init__(self, worker_count: int) -> None:
        self.seconds_per_game = 0.0
        self._worker_count = worker_count
        self._games_per_chunk = 1
        self._size_has_settled = False

    def next_wave(self, done: int, goal: int) -> list[range]:
        """Return the games of each chunk of the next wave, from index `done` to `goal` at most.

        >>> ChunkSizer(worker_count=1).next_wave(done=10, goal=1000)
        [range(10, 11), range(11, 12)]
        """
        chunk_count = 2 * self._worker_count
        size = min(self._games_per_chunk, ceil((goal - done) / chunk_count))
        if self._size_has_settled:
            full_wave = min(self._worker_count * CHUNKS_PER_WORKER, MOST_CHUNKS_PER_WAVE)
            chunk_count = max(chunk_count, full_wave)
        starts = range(done, goal, size)[:chunk_count]
        return [range(start, min(start + size, goal)) for start in starts]

    def record_wave(self, seconds_per_game: list[float], bytes_per_game: float) -> None:
        """Set the size of the next chunks from the wave that has just been played.

        Args:
            seconds_per_game: For each chunk of the wave, the mean time of its games.
            bytes_per_game: Roughly what a game takes on disk.
        """
        # The median is used because a worker's first chunk includes setting up.
        self.seconds_per_game = median_low(seconds_per_game)
        ideal_size = ceil(min(CHUNK_SECONDS / self.seconds_per_game, CHUNK_BYTES / bytes_per_game))
        self._size_has_settled = ideal_size <= 2 * self._games_per_chunk
        self._games_per_chunk = min(ideal_size, self._games_per_chunk * MOST_GROWTH_PER_WAVE)
