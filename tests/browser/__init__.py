"""Tests in a real browser. As a package, they end their browser and server when they finish."""
