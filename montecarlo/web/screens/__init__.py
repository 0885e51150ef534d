"""What each screen of the page may ask for. Every action is run as a job."""
