"""News cards as designers type them, such as `Cairo -90b; poorest +2 leader`."""
