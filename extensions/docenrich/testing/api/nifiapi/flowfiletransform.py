"""Processors that turn one FlowFile into one FlowFile."""

from __future__ import annotations

from abc import abstractmethod
from typing import Any

from nifiapi._component import Component, Result
from nifiapi.properties import ProcessContext


class FlowFileTransform(Component):
    def transformFlowFile(self, flowfile: Any) -> Any:
        return self.transform(self.process_context, flowfile)

    @abstractmethod
    def transform(self, context: ProcessContext, flowFile: Any, /) -> Any:
        """Return a `FlowFileTransformResult`."""


class FlowFileTransformResult(Result):
    class Java:
        implements = ["org.apache.nifi.python.processor.FlowFileTransformResult"]
