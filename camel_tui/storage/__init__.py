"""What is kept on disk: saves, settings, the record of what a person has earned, and a cache."""
