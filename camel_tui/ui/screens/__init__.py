"""One module a screen. Screens own the game; widgets only draw it."""
