"""Reading DuckDB's messages about a file that it could not lock."""

import errno
import os
import re
import sys
from pathlib import Path

IS_WINDOWS = sys.platform == "win32"
# What a file system answers when it cannot lock any file, as some network drives cannot.
NO_LOCKS_MESSAGES = (
    "File locks are not supported",
    *map(os.strerror, (errno.ENOLCK, errno.ENOSYS, errno.ENOTSUP, errno.EINVAL)),
)


def has_no_locks(message: str) -> bool:
    """Tell whether the file system cannot lock files at all, so that waiting would not help.

    Args:
        message: DuckDB's error from opening a file.

    Returns:
        True if that is what the message says.
    """
    match = re.search(r'Could not set lock on file ".*": (.*)', message)
    return match is not None and match[1].startswith(NO_LOCKS_MESSAGES)


def may_be_busy(message: str, path: Path) -> bool:
    """Tell whether another program may have had the file open, so that it is worth trying again.

    Args:
        message: DuckDB's error from opening the file.
        path: The file.

    Returns:
        True unless the failure is known to have another cause.
    """
    if "Could not set lock" in message:
        return not has_no_locks(message)
    # Windows gives its reason in the user's language, and names no holder who has just let go.
    return IS_WINDOWS and "Cannot open file" in message and path.is_file()


def find_lock_holder(message: str) -> str | None:
    """Find the program that holds a file.

    Args:
        message: DuckDB's error from opening the file.

    Returns:
        The program's name and process id, or None if DuckDB could not find them out.
    """
    match = re.search(r"(?:lock is held|already open) in\s+(.*?\(PID \d+\))", message)
    return match[1] if match else None
