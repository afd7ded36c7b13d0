"""Solving somebody else's word search, for `solve`, `hunt` and the box in lesson 07."""
