"""What all compiled code shares: the compiler's settings, vectors and the board."""
