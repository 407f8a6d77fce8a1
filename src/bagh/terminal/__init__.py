"""The game in a terminal: `bagh play --terminal`."""
