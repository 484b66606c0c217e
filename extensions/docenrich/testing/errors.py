"""What the harness raises."""

from __future__ import annotations


class HarnessError(Exception):
    """The processor, or the test, does something that NiFi would not allow."""


class DiscoveryError(HarnessError):
    """NiFi would not offer this processor, or could not create it."""


class InvalidProcessor(HarnessError):
    """NiFi would not start the processor. `problems` are the messages that its canvas would show."""

    def __init__(self, name: str, problems: list[str]) -> None:
        super().__init__("\n  ".join([f"{name} is invalid:", *problems]))
        self.problems = problems


class RolledBack(HarnessError):
    """NiFi would undo the work and put the FlowFile back in its queue. The cause is chained."""


class BridgeError(Exception):
    """Raised inside a processor, where a call to Java would raise in NiFi."""


class UnsupportedExpression(HarnessError, NotImplementedError):
    """The Expression Language may be right, but the harness cannot evaluate it as NiFi would.

    It reaches the test even if the processor catches it: a trip to `failure` would be a wrong result.
    """
