"""What goes into the NAR, where it is not simply everything. In a pattern, `*` also matches `/`."""

from collections.abc import Iterable
from fnmatch import fnmatchcase

# Packages that are never imported. These files and their licence texts are bundled, and no dependency.
DATA_ONLY = {
    "rapidocr": ["rapidocr/models/PP-OCRv6_det_small.onnx", "rapidocr/models/PP-OCRv6_rec_small.onnx"],
}

UNUSED_FILES = [
    # NiFi starts Python with -S, which ignores .pth files.
    "*.pth",
    "*.pyc",
    *("lxml/*.h", "numpy/*.h", "onnx/*.cc", "onnx/*.h"),
    "numpy/*/tests/*",
    "Cryptodome/SelfTest/*",
    "onnx/backend/*",
    "onnx/reference/*",
    "onnx/test/*",
    "onnxruntime/transformers/*",
]

# Of the 400 AWS services that botocore describes: Textract, and those that find it credentials and documents.
AWS_SERVICES = {"textract", "s3", "sts", "sso", "sso-oidc", "signin"}

# The harness and the command line need the mocked nifiapi, which has no place inside NiFi.
OUR_UNUSED_FILES = ["*/__pycache__/*", "docenrich/testing/*", "docenrich/cli/*"]
OUR_DOCTOR = ["docenrich/cli/__init__.py", "docenrich/cli/doctor/*.py"]

NOT_IN_SLIM = {"RecognizeText"}


def takes_from_wheel(package: str, name: str) -> bool:
    if package in DATA_ONLY:
        return _matches(name, [*DATA_ONLY[package], "*.dist-info/*"])
    if _matches(name, ["botocore/data/*/*"]):
        return name.split("/")[2] in AWS_SERVICES
    return not _matches(name, UNUSED_FILES)


def takes_from_source(name: str) -> bool:
    return _matches(name, OUR_DOCTOR) or not _matches(name, OUR_UNUSED_FILES)


def _matches(name: str, patterns: Iterable[str]) -> bool:
    return any(fnmatchcase(name, pattern) for pattern in patterns)
