"""Start the `groundswell` command from a checkout: `python cli.py --help`."""

from groundswell.commands import main

if __name__ == "__main__":
    main()
