"""Saves the three flat samples in every other format. Run it with the Python that has LibreOffice's `uno`."""

import subprocess
import tempfile
import time
from pathlib import Path

import uno
from com.sun.star.beans import PropertyValue
from com.sun.star.connection import NoConnectException

HERE = Path(__file__).resolve().parent
FILTERS = {
    "letter.fodt": {
        "odt": "writer8",
        "doc": "MS Word 97",
        "docx": "MS Word 2007 XML",
        "rtf": "Rich Text Format",
    },
    "ledger.fods": {"ods": "calc8", "xls": "MS Excel 97", "xlsx": "Calc MS Excel 2007 XML"},
    "talk.fodp": {"odp": "impress8", "ppt": "MS PowerPoint 97", "pptx": "Impress MS PowerPoint 2007 XML"},
}
KINDS = {".fodt": "Text", ".fods": "Spreadsheet", ".fodp": "Presentation"}
LOCKED = ("odt", "doc", "xls")
PASSWORD = "orchard"


def options(**values):
    return tuple(PropertyValue(Name=name, Value=value) for name, value in values.items())


def connect(pipe):
    local = uno.getComponentContext()
    resolver = local.ServiceManager.createInstanceWithContext("com.sun.star.bridge.UnoUrlResolver", local)
    for _ in range(120):
        try:
            remote = resolver.resolve(f"uno:{pipe}StarOffice.ComponentContext")
            return remote.ServiceManager.createInstanceWithContext("com.sun.star.frame.Desktop", remote)
        except NoConnectException:
            time.sleep(0.5)
    raise SystemExit("LibreOffice did not start")


def main():
    with tempfile.TemporaryDirectory() as profile:
        pipe = f"pipe,name={Path(profile).name};urp;"
        command = ["soffice", "--headless", f"-env:UserInstallation=file://{profile}", f"--accept={pipe}"]
        with subprocess.Popen(command):
            desktop = connect(pipe)
            for name, filters in FILTERS.items():
                source = HERE / name
                opening = options(Hidden=True, FilterName=f"OpenDocument {KINDS[source.suffix]} Flat XML")
                document = desktop.loadComponentFromURL(source.as_uri(), "_blank", 0, opening)
                for suffix, kind in filters.items():
                    document.storeToURL(source.with_suffix(f".{suffix}").as_uri(), options(FilterName=kind))
                    if suffix in LOCKED:
                        locked = (HERE / f"locked.{suffix}").as_uri()
                        document.storeToURL(locked, options(FilterName=kind, Password=PASSWORD))
                document.close(True)
            desktop.terminate()


if __name__ == "__main__":
    main()
