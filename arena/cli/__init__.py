"""The `arena` command. Its modules are thin, and import Django only inside a command."""
