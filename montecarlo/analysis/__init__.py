"""What was asked, the studies that answer it, and saving and resuming them."""
