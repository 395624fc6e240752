# Each target installs what it needs into .venv, so a fresh clone wants only Python and make.

PYTHON ?= $(shell for name in python3 python3.15 python3.14 python3.13 python3.12 python3.11 python; do \
	$$name -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && echo $$name && break; done)
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check
NO_WHEELS := "The library named above could not be installed. If the network is up, it has no wheel for this Python \
	and machine. Backroom's pins have wheels on Python 3.11 to 3.15, for Linux and Apple silicon. To try another Python: \
	rm -r .venv; make run PYTHON=/path/to/python. To try other versions, or to compile them: $(BIN)/pip install -e ."

.PHONY: run test test-full test-lowest bench lint surface install

# Opens the room, as in: make run FLAGS="--port 8080"
run: install
	@$(BIN)/backroom serve $(FLAGS)

# As in: make test FLAGS="tests/store -x"
test: .venv/has-test .venv/has-referees .venv/has-browser
	$(BIN)/pytest $(FLAGS)

# The same tests at full length: more random games, and whole games in Chromium, Firefox and WebKit.
test-full: export BACKROOM_FULL_TESTS = 1
test-full: test

# Plays on the lowest version of each library that pyproject.toml allows, with a compile cache of its own.
test-lowest: .venv/has-lowest
	BACKROOM_CACHE=$(CURDIR)/.venv/lowest/cache .venv/lowest/bin/pytest -q tests/features/ratings/test_formulas.py \
		tests/study/poker/test_phh_replay.py tests/server/test_table_routes.py tests/server/test_room_routes.py $(FLAGS)

# Installs what the benchmarks need, and runs one, as in: make bench NAME=load FLAGS="--tables 100"
bench: .venv/has-test .venv/has-referees
	$(if $(NAME),PYTHONPATH=. $(BIN)/python benchmarks/$(NAME).py $(FLAGS))

lint: .venv/has-lint .venv/has-test
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

# Rewrites the list of public names, commands and routes, after a deliberate addition.
surface: .venv/has-test
	$(BIN)/python -m tests.test_public_surface

install: .venv/has-run

$(BIN)/pip:
	$(if $(PYTHON),,$(error Backroom needs Python 3.11 or later; name yours as in: make run PYTHON=/path/to/python))
	$(PYTHON) -m venv .venv

.venv/has-run: requirements/run.txt pyproject.toml | $(BIN)/pip
	@echo "Installing Backroom and its libraries into .venv"
	@$(INSTALL) --only-binary :all: --requirement $< || { echo $(NO_WHEELS) >&2; exit 1; }
	@$(INSTALL) --no-deps --editable .
	@$(BIN)/python -m compileall -q src
	@touch $@

# The referees have no wheels for some machines, and there the tests that need them say so and are skipped.
.venv/has-referees: requirements/referees.txt .venv/has-run
	@echo "Installing $<"
	@$(INSTALL) --only-binary :all: --requirement $< --constraint requirements/run.txt && touch $@ \
		|| echo "The referees could not be installed."

.venv/has-lowest: pyproject.toml | $(BIN)/pip
	@echo "Installing the lowest versions into .venv/lowest"
	@$(BIN)/python -m venv --clear .venv/lowest
	@$(BIN)/python -c 'import tomllib; print(*tomllib.load(open("$<", "rb"))["project"]["dependencies"], sep="\n")' \
		| sed 's/>=/==/' > .venv/lowest/pins.txt
	@.venv/lowest/bin/pip install --quiet --disable-pip-version-check --no-compile --requirement .venv/lowest/pins.txt \
		--editable . hypothesis jsonschema-rs pytest
	@touch $@

.venv/has-browser: .venv/has-test
	@command -v chromium-headless-shell >/dev/null || command -v chromium >/dev/null \
		|| command -v chromium-browser >/dev/null || command -v google-chrome >/dev/null || $(BIN)/playwright install chromium
	@touch $@

.venv/has-%: requirements/%.txt .venv/has-run
	@echo "Installing $<"
	@$(INSTALL) --requirement $<
	@touch $@
