"""The parts of pages that show ratings, and the download of a ladder's results."""
