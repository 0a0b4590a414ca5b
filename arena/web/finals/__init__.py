"""The pages of a competition's results, and of rulings on them."""
