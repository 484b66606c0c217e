"""The chain that joins the jobs: extract, read scans, redact, classify."""
