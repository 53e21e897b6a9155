"""The `pente` command. It holds no game logic, and none of it is a public API."""
