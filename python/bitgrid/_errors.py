"""The two exceptions of our own; other mistakes raise Python's usual ones."""


class FileError(OSError, ValueError):
    """A file whose content cannot be read. The message names the file, the place and the cause."""


class Cancelled(Exception):
    """A progress callback returned False."""
