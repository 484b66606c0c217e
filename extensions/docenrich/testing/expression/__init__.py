"""NiFi's Expression Language: its syntax, and the common functions."""

import re


class ExpressionError(Exception):
    pass


def is_present(text):
    return "${" in text


def evaluate(text, lookup):
    return re.sub(r"\$\{'?([^:}']+)'?}", lambda m: lookup(m[1]) or "", text)


compile_java_regex = re.compile
