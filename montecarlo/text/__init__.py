"""Shows results: in a terminal or a notebook, as tidy frames and as charts."""
