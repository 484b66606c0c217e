"""What every job needs: errors, HTTP, limits, workers, text decoding and file reloading."""
