"""What every game at the keyboard shares: the loop, the screen, the console and the words for moves."""
