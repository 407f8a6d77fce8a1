"""What people do together: live games, clocks and offers, and their store."""
