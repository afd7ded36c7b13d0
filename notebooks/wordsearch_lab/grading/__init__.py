"""Grading: from a folder of submissions to scores, feedback and a gradebook.

One submission passes through `finding`, `work`, `answers` and `scoring`. `classroom` does that
for a whole class, and writes the results.
"""
