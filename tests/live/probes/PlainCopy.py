"""An ordinary Python processor, on NiFi's public API, that reads the content and writes it back."""

from nifiapi.flowfiletransform import FlowFileTransform, FlowFileTransformResult


class PlainCopy(FlowFileTransform):
    class Java:
        implements = ["org.apache.nifi.python.processor.FlowFileTransform"]

    class ProcessorDetails:
        version = "1"
        description = "Copies the content."

    def __init__(self, **kwargs):
        pass

    def transform(self, context, flowfile):
        return FlowFileTransformResult("success", contents=flowfile.getContentsAsBytes())
