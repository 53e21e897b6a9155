"""The solver, alpha-beta, and the hash table that they share."""
