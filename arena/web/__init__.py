"""The pages. Views stay thin: they call the functions that the API also calls."""
