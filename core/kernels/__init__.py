"""The compiled loops. `compiler` has the decorators, and `records` the arrays that they share."""
