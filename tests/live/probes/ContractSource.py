"""A source that counts in its state. Its second call makes nothing, and its third raises."""

from nifiapi.componentstate import Scope
from nifiapi.flowfilesource import FlowFileSource, FlowFileSourceResult


class ContractSource(FlowFileSource):
    class Java:
        implements = ["org.apache.nifi.python.processor.FlowFileSource"]

    class ProcessorDetails:
        version = "1"

    def __init__(self, **kwargs):
        pass

    def create(self, context):
        manager = context.getStateManager()
        call = int(manager.getState(Scope.CLUSTER).get("calls") or 0) + 1
        manager.setState({"calls": str(call)}, Scope.CLUSTER)
        if call == 3:
            raise ValueError("broken")
        return None if call == 2 else FlowFileSourceResult("success", {"call": str(call)}, f"call {call}")
