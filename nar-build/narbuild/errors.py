"""The one error that the builder reports in words."""


class BuildError(Exception):
    """Its message names the cause and the fix."""
