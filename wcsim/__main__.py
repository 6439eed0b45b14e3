"""`python -m wcsim` is the `wcsim` program."""

from wcsim.cli.main import main

if __name__ == "__main__":
    main()
