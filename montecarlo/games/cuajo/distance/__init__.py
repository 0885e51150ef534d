"""How far a Cuajo hand is from complete, worked out quickly."""
