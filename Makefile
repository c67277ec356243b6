PYTHON ?= python3
# Plain `=`, since some shells put the machine's name into HOST. `make run HOST=…` overrides it.
HOST = 127.0.0.1
PORT ?= 8000
CORPORA ?= ../shared/corpora
BIN := .venv/bin
# Four processes, since the tests of real servers spend much of their time waiting.
PYTEST = $(BIN)/pytest -n 4 --dist worksteal --corpora=$(CORPORA)
MESSAGES := annotator/locale/ja/LC_MESSAGES/django

.PHONY: install run test test-slow lint bench screenshots messages lock

install: .venv/installed

run: install
	@exec $(BIN)/sumvote serve --demo --host $(HOST) --port $(PORT)

test: install .venv/dev-installed
	$(PYTEST) -m "not slow"

test-slow: install .venv/dev-installed
	$(PYTEST) -m slow
	TEST_DATABASE=postgresql $(PYTEST) tests/annotator tests/browser tests/system

lint: .venv/dev-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache --no-logo

bench: .venv/dev-installed
	$(BIN)/python -m benchmarks --corpora $(CORPORA) $(ONLY)

# Needs Chromium. Follows the tutorials on a site of its own, and replaces their pictures.
screenshots: .venv/dev-installed
	$(BIN)/python -m docs.screenshots

# Needs gettext. Collects the interface's strings, then compiles their translations.
messages: install
	$(BIN)/sumvote makemessages --locale ja --no-location --no-obsolete --no-wrap --ignore tests
	sed -i.bak '/^"POT-Creation-Date/d' $(MESSAGES).po && rm $(MESSAGES).po.bak
	msgfmt --check-format --statistics -o $(MESSAGES).mo $(MESSAGES).po

# Needs uv. Pins every platform and Python version at once.
lock:
	uv pip compile -q --universal --python-version 3.11 --no-header --no-annotate pyproject.toml -o requirements.txt
	uv pip compile -q --universal --python-version 3.11 --no-header --no-annotate --group dev -c requirements.txt -o requirements-dev.txt

.venv/installed: requirements.txt pyproject.toml
	@$(PYTHON) annotator/server/platforms.py
	@echo "Installing sumvote into .venv; this takes a minute or two, once."
	@test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	@$(BIN)/pip install --quiet --disable-pip-version-check -r requirements.txt
	@$(BIN)/pip install --quiet --disable-pip-version-check --no-deps --editable .
	@$(BIN)/python -m compileall -q annotator summarizer
	@$(BIN)/python -c 'from summarizer.c45.forest import warm_up; warm_up()'
	@touch $@

.venv/dev-installed: requirements-dev.txt .venv/installed
	@$(BIN)/pip install --quiet --disable-pip-version-check -r requirements-dev.txt
	@touch $@
