"""Errors whose message is meant for the person at the keyboard."""


class TermsmithError(Exception):
    """Something was refused. The message names the cause and, where there is one, the way out."""


class InputError(TermsmithError):
    """A file or a typed value cannot be used."""


class ConflictError(TermsmithError):
    """Someone else changed the thing first."""
