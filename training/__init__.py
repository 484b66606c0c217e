"""Rebuilds the name model and the word lists. It is no part of the released package."""
