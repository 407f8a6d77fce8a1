"""What `bagh serve` adds for many visitors: who they are, their limits, and online play."""
