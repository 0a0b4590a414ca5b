"""A competition's results, and rulings on them."""
