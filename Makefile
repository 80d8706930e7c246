PYTHON ?= python3
VENV := .venv/bin
PIP := $(VENV)/python -m pip install --quiet --disable-pip-version-check

.PHONY: run test lint tracker messages

run: tracker .venv/serve.stamp messages
	@exec $(VENV)/python manage.py serve

test: tracker .venv/test.stamp messages
	$(VENV)/python -m pytest $(ARGS)

# mypy reads the training code too, so this needs the train extra.
lint: .venv/train.stamp node_modules/.bin/biome
	$(VENV)/ruff check
	$(VENV)/ruff format --check
	$(VENV)/mypy
	$(VENV)/lint-imports
	node_modules/.bin/biome ci

tracker: .venv/python.stamp
	@$(VENV)/python scripts/install_tracker.py

messages: .venv/serve.stamp
	@$(VENV)/python scripts/messages.py compile

.venv/python.stamp:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null \
		|| { echo "Signary needs Python 3.11 or later: install it, or name it with PYTHON=python3.12."; exit 1; }
	@$(PYTHON) -m venv .venv >/dev/null 2>&1 \
		|| { echo "Signary needs Python's venv module: on Debian, install python3-venv."; exit 1; }
	@touch $@

.venv/serve.stamp: requirements/serve.txt .venv/python.stamp
	@echo "Installing Python packages..."
	@$(PIP) -r $<
	@touch $@

.venv/test.stamp: requirements/test.txt .venv/serve.stamp
	@$(PIP) -r $<
	@touch $@

.venv/train.stamp: requirements/train.txt .venv/test.stamp
	@$(PIP) -r $<
	@touch $@

node_modules/.bin/biome: package-lock.json | tracker
	npm ci --loglevel=error
	@touch $@
