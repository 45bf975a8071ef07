"""Playing on the computer: the five actions, their choosers, and the tutor."""
