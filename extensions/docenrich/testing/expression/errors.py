"""The two ways in which NiFi refuses an expression."""


class ExpressionError(Exception):
    """The expression fails on these values."""


class ExpressionSyntaxError(ExpressionError):
    """The expression fails on any values. NiFi then says that the property holds no expression."""
