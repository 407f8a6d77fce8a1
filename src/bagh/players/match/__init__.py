"""Matches: contestants, pairs of games with the sides swapped, and scores with error bars."""
