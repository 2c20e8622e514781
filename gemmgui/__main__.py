import sys

from gemmgui.cli import main

sys.exit(main())
