"""The one error that users see."""


class CoupdateError(Exception):
    """Something that the user can put right. The command line prints it and exits with status 2."""
