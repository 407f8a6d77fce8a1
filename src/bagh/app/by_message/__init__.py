"""Play by message: two people with no server send each other a link after each move."""
