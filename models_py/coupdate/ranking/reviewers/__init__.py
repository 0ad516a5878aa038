"""Who should review a change: the people who lately wrote what it touches."""
