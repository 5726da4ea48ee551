"""Saying why a file could not be written."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager

from simkit.errors import BadInput, SimkitError

# With these the path was good, and the disk was full or failing.
DISK_ERRORS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO)


@contextmanager
def explain_os_errors(task: str) -> Iterator[None]:
    """Turn an error of the operating system into a message for the user.

    Args:
        task: What is being done, in words that can follow "cannot", such as "write cards.csv".

    Raises:
        SimkitError: If the disk is full or failing.
        BadInput: If the path is at fault, as when its folder is missing or is read-only.
    """
    try:
        yield
    except OSError as error:
        error_class = SimkitError if error.errno in DISK_ERRORS else BadInput
        raise error_class(f"cannot {task}: {error.strerror}.") from None
