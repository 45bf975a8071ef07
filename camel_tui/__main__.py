import sys

from camel_tui.cli import main

if __name__ == "__main__":
    sys.exit(main())
