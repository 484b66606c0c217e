"""A processor with each kind of validation."""

from nifiapi.flowfiletransform import FlowFileTransform
from nifiapi.properties import (
    PropertyDependency,
    PropertyDescriptor,
    ResourceDefinition,
    StandardValidators,
    ValidationResult,
)


class ContractValidation(FlowFileTransform):
    class Java:
        implements = ["org.apache.nifi.python.processor.FlowFileTransform"]

    class ProcessorDetails:
        version = "1"

    MODE = PropertyDescriptor(name="Mode", description="", allowable_values=["plain", "special"])
    DETAIL = PropertyDescriptor(
        name="Detail",
        description="",
        required=True,
        validators=[StandardValidators.INTEGER_VALIDATOR],
        dependencies=[PropertyDependency(MODE, "special")],
    )
    FILE = PropertyDescriptor(name="File", description="", resource_definition=ResourceDefinition())
    CUSTOM = PropertyDescriptor(name="Custom", description="")

    def __init__(self, **kwargs):
        pass

    def getPropertyDescriptors(self):
        return [self.MODE, self.DETAIL, self.FILE, self.CUSTOM]

    def customValidate(self, context):
        custom = context.getProperty("Custom").getValue()
        if custom == "raise":
            raise ValueError("broken")
        return [ValidationResult(subject="Custom", explanation="it is bad", valid=custom != "bad")]

    def transform(self, context, flowfile):
        raise NotImplementedError
