"""Results as charts. Importing any of these loads pandas and matplotlib."""
