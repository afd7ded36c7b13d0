"""What a student's code may use. Each exercise has its own limit on time."""

MEMORY = 2**30  # bytes
PRINTED = 1_000_000  # bytes, for all the cases of an exercise
LOADING_SECONDS = 5.0  # for the statements at the top level
