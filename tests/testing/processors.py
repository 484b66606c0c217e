"""Small processors for the harness's own tests."""

from nifiapi.componentstate import Scope
from nifiapi.flowfiletransform import FlowFileTransform, FlowFileTransformResult
from nifiapi.properties import ExpressionLanguageScope, PropertyDescriptor, StandardValidators


class Append(FlowFileTransform):
    """Appends `Suffix` to the content, and counts in its state."""

    class Java:
        implements = ["org.apache.nifi.python.processor.FlowFileTransform"]

    SUFFIX = PropertyDescriptor(
        name="Suffix",
        description="What to append.",
        default_value="!",
        expression_language_scope=ExpressionLanguageScope.FLOWFILE_ATTRIBUTES,
    )
    PIN = PropertyDescriptor(
        "PIN", "A secret.", sensitive=True, validators=[StandardValidators.INTEGER_VALIDATOR]
    )
    SERVICE = PropertyDescriptor(
        "Service", "Changes the text.", controller_service_definition="org.example.Changer"
    )

    def __init__(self, **kwargs):
        pass

    def getPropertyDescriptors(self):
        return [self.SUFFIX, self.PIN, self.SERVICE]

    def transform(self, context, flowfile):
        value = context.getProperty(self.SUFFIX).property_value
        text = flowfile.getContentsAsBytes().decode()
        text += value.evaluateAttributeExpressions(flowfile.getAttributes()).getValue()
        if service := context.getProperty(self.SERVICE).asControllerService():
            text = service(text)
        manager = context.getStateManager()
        manager.setState(
            {"count": str(int(manager.getState(Scope.LOCAL).get("count") or 0) + 1)}, Scope.LOCAL
        )
        if flowfile.getAttribute("yield"):
            print("yielding")
            context.yield_resources()
        return FlowFileTransformResult(flowfile.getAttribute("to") or "success", contents=text)
