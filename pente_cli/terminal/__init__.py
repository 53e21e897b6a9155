"""What every game at the keyboard shares: the loop and the console."""
