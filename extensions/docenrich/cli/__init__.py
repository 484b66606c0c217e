"""The `docenrich` command."""
