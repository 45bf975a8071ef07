"""Friends' phones. A `Lobby` says who holds which seat, and a `Server` puts it on the network."""
