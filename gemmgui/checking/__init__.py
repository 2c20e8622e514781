"""The calls that the wizard and the command line share: check, fix and run. Each returns a Report."""
