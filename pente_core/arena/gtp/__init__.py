"""The Go Text Protocol, as a server and as a client."""
