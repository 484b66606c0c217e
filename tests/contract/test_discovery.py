"""Which forms of source NiFi's scan accepts."""

import pytest

ALWAYS, NEVER = (0, 0), (99, 0)
IMPLEMENTS = "implements = ['org.apache.nifi.python.processor.FlowFileTransform']"
SOURCE = f"""
OUTSIDE = PropertyDescriptor(name="Outside", description="")

@use_case(description="")
class Probe(FlowFileTransform):
    class Java:
        {IMPLEMENTS}

    class ProcessorDetails:
        dependencies = []

    MODE = PropertyDescriptor(name="Mode", description="")
    DETAIL = PropertyDescriptor(name="Detail", dependencies=[PropertyDependency(MODE, "a")])
"""

# What is changed in the source, and the first release that still finds the processor.
CHANGES = [
    ("", "", ALWAYS),
    ("implements =", "implements: list =", NEVER),
    (IMPLEMENTS, "implements = INTERFACES", NEVER),
    (IMPLEMENTS, IMPLEMENTS.replace("[", "(").replace("]", ",)"), NEVER),
    ("processor.FlowFileTransform", "processor.Other", NEVER),
    ("class Java", "class NotJava", NEVER),
    ('@use_case(description="")', "@final", NEVER),
    ("@use_case", "@documentation.use_case", NEVER),
    ("@use_case", "@anything", ALWAYS),
    ("dependencies = []", "dependencies = PACKAGES", NEVER),
    ("dependencies = []", "tags = TAGS", ALWAYS),
    ("dependencies = []", "version = VERSION", ALWAYS),
    ('[PropertyDependency(MODE, "a")]', "SHARED", NEVER),
    ('[PropertyDependency(MODE, "a")]', "[SHARED]", NEVER),
    ('[PropertyDependency(MODE, "a")]', '(PropertyDependency(MODE, "a"),)', ALWAYS),
    ("(MODE,", "(OUTSIDE,", (2, 8)),
    ("    MODE =", "    MODE: PropertyDescriptor =", (2, 8)),
    ('(name="Mode", description="")', '("Mode", "")', (2, 8)),
    ("(MODE,", "(Base.MODE,", (2, 10)),
]


@pytest.mark.parametrize(("old", "new", "since"), CHANGES)
def test_the_source_scan(is_discovered, release, old, new, since):
    assert old in SOURCE
    assert is_discovered(SOURCE.replace(old, new)) == (release >= since)
