"""What both frozen programs run."""

import sys

from gemmgui.cli import main

sys.exit(main())
