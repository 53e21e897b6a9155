"""`python -m pente_cli` is the same as `pente`."""

from pente_cli.main import main

if __name__ == "__main__":
    main()
