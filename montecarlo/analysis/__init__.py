"""The questions that users ask: simulate, odds, compare, advise and tune, with their intervals and results."""
