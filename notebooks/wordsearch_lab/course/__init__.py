"""A student's own copy of the course: making it, opening it, its progress, and handing it in."""
