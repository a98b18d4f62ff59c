"""Commands for the people who write the course."""
