"""Friends' phones. `Hosting` opens a room to the network, and a `Server` answers there."""
