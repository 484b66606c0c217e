"""Processors that take no input and make one FlowFile a call, or none."""

from __future__ import annotations

from abc import abstractmethod
from typing import Any

from nifiapi._component import Component, Result
from nifiapi.properties import ProcessContext


class FlowFileSource(Component):
    def createFlowFile(self) -> Any:
        return self.create(self.process_context)

    @abstractmethod
    def create(self, context: ProcessContext, /) -> Any:
        """Return a `FlowFileSourceResult`, or None."""


class FlowFileSourceResult(Result):
    class Java:
        implements = ["org.apache.nifi.python.processor.FlowFileSourceResult"]
