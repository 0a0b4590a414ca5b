"""Reading bots, running them in the sandbox, and refereeing their matches."""
