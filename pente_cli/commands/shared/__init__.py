"""Parts of commands. Each file of the folder above is a command itself."""
