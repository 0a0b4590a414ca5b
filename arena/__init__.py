"""The Bot Arena site and the `arena` command. Importing this package does not load Django."""
