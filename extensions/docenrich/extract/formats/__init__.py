"""One reader per family of formats. Each is `read(source, reading) -> str`, and loads its own library."""
