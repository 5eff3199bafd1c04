"""Reading the files that people save, and writing ours safely."""
