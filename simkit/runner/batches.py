"""Collecting the chunks that have been played, to store them in batches."""

import time

from simkit.store.chunk import Chunk
from simkit.store.writer import Writer

# Games are stored when they come to so much on disk, or have waited so long. Large batches are
# quicker to store, but take memory that a short run should not need.
FIRST_BATCH_BYTES = 7_000_000
MOST_BATCH_BYTES = 16_000_000
BATCH_GROWTH = 1.05
BATCH_SECONDS = 2.0


class BatchBuffer:
    """Holds chunks until they are stored together.

    Args:
        writer: The writer of the run that the chunks belong to.
    """

    def __init__(self, writer: Writer) -> None:
        self._writer = writer
        self._chunks: list[Chunk] = []
        self._flushed_at = time.monotonic()
        self._byte_limit = float(FIRST_BATCH_BYTES)

    def add(self, chunk: Chunk) -> None:
        """Hold `chunk` until the next `flush`."""
        self._chunks.append(chunk)

    def is_due(self) -> bool:
        """Return whether the chunks are large enough, or have waited long enough, to be stored."""
        return (
            sum(chunk.stored_bytes for chunk in self._chunks) > self._byte_limit
            or time.monotonic() > self._flushed_at + BATCH_SECONDS
        )

    def flush(self) -> None:
        """Store the chunks, and let the next batch be a little larger."""
        batch, self._chunks = self._chunks, []
        self._writer.append(batch)
        self._byte_limit = min(self._byte_limit * BATCH_GROWTH, MOST_BATCH_BYTES)
        self._flushed_at = time.monotonic()
