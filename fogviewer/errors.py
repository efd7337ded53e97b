class FogviewerError(Exception):
    """A problem that the user can put right. The message says where, what, and what to do."""


class InputError(FogviewerError, ValueError):
    """A file or a value that cannot be used."""


class PhotographError(InputError):
    """A picture was given where heights were wanted."""


class ImageryError(PhotographError):
    """That picture says where it lies, so it could be draped on the land."""
