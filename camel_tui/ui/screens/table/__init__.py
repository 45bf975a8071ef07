"""Following a game: the dashboard, and what puts it right when it strays from the table."""
