"""A processor with one property for each standard validator, under that validator's name."""

from nifiapi.flowfiletransform import FlowFileTransform
from nifiapi.properties import ExpressionLanguageScope, PropertyDescriptor, StandardValidators


class ContractValidators(FlowFileTransform):
    class Java:
        implements = ["org.apache.nifi.python.processor.FlowFileTransform"]

    class ProcessorDetails:
        version = "1"

    def __init__(self, **kwargs):
        pass

    def getPropertyDescriptors(self):
        options = {
            "description": "",
            "expression_language_scope": ExpressionLanguageScope.FLOWFILE_ATTRIBUTES,
        }
        names = filter(str.isupper, dir(StandardValidators))
        return [
            PropertyDescriptor(name, validators=[getattr(StandardValidators, name)], **options)
            for name in names
        ]

    def transform(self, context, flowfile):
        raise NotImplementedError
