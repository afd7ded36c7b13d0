"""Lets nbval ignore the pixels of a PNG inside HTML, as it does those of a bare PNG.

They differ between versions of matplotlib. The alt text, which tells what is drawn, is compared.
"""


def pytest_collectstart(collector):
    if hasattr(collector, "sanitize_patterns"):
        collector.sanitize_patterns[r"data:image/png;base64,[\w+/=]+"] = "PNG"
