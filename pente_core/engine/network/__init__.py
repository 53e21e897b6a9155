"""The network that judges a position and ranks its moves."""
