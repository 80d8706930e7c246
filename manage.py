#!/usr/bin/env python
from signary.cli import main

if __name__ == "__main__":
    main()
