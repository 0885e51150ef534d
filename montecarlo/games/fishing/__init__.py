"""What the two fishing games, Cuarenta and Porrazo, share."""
