"""Following a game: the dashboard, and the screens for fixing it if it differs from the table."""
