"""What every layer may need from the compiler and the operating system."""
