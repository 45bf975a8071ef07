"""What the saved games add up to: reviews, lessons, the regulars' habits and an evening's score."""
