"""What `pente analyze` and `pente match` print."""
