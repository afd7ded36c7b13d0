PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)

.PHONY: lab test lint lessons

lab: .venv/has-course
	$(BIN)/wordsearch lab

test: .venv/has-test
	$(BIN)/python -m pytest --nbval

lint: .venv/has-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

# Rewrites the lessons' exercise cells, and saves fresh outputs, which nbval then holds them to.
lessons: .venv/has-course
	$(BIN)/python -m wordsearch_lab.course.authoring

.venv/has-course: pyproject.toml requirements.txt
	@$(PYTHON) -c "import sys; sys.version_info >= (3, 10) or sys.exit('The course needs Python 3.10 or newer. Try: make lab PYTHON=python3.13')"
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install -r requirements.txt
	touch $@

.venv/has-test .venv/has-lint: .venv/has-%: .venv/has-course
	$(BIN)/python -m pip install --quiet -e ".[$*]"
	touch $@
