"""The plainest processor, on NiFi's public API, for testing the rig itself."""

from nifiapi.flowfiletransform import FlowFileTransform, FlowFileTransformResult
from nifiapi.properties import PropertyDescriptor, StandardValidators


class Shout(FlowFileTransform):
    class Java:
        implements = ["org.apache.nifi.python.processor.FlowFileTransform"]

    class ProcessorDetails:
        version = "1"
        description = "Repeats the content in capitals."

    TIMES = PropertyDescriptor(
        name="Times",
        description="How often to repeat it.",
        default_value="1",
        validators=[StandardValidators.POSITIVE_INTEGER_VALIDATOR],
    )

    def __init__(self, **kwargs):
        pass

    def getPropertyDescriptors(self):
        return [self.TIMES]

    def transform(self, context, flowfile):
        self.logger.info("Shouting")
        content = bytes(flowfile.getContentsAsBytes()).upper() * context.getProperty(self.TIMES).asInteger()
        return FlowFileTransformResult("success", contents=content)
