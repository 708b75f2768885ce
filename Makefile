PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/installed
DEV_INSTALLED := .venv/dev-installed
NPM_INSTALLED := .venv/npm-installed

.PHONY: demo test quick lint bench clean

demo: $(INSTALLED)
	$(BIN)/kenken-cp generate --unique 9 .venv/demo.txt
	$(BIN)/kenken-cp render .venv/demo.txt
	$(BIN)/kenken-cp solve --backend cpsat .venv/demo.txt
	$(BIN)/kenken-cp solve --backend sat .venv/demo.txt

test: $(DEV_INSTALLED) $(NPM_INSTALLED)
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile

quick: $(DEV_INSTALLED)
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile -m "not slow" \
		--ignore tests/page --ignore tests/web

lint: $(DEV_INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# `make bench SUITES="solving typos"` runs some of it; SUITES=--update rewrites docs/benchmarks.md.
bench: $(DEV_INSTALLED) .venv-peers/installed
	@test -x /usr/games/sgt-keen || command -v sgt-keen > /dev/null || \
		{ echo "The benchmark needs Keen: apt-get install sgt-puzzles" >&2; exit 1; }
	$(BIN)/python -m compileall -q kenken_cp kenken_cp/encoders/
	$(BIN)/python -m benchmarks $(SUITES)

clean:
	rm -rf .venv .venv-peers build dist *.egg-info

$(BIN)/python:
	$(PYTHON) -m venv .venv

$(INSTALLED): pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable '.[pictures]'
	touch $@

$(DEV_INSTALLED): pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@ $(INSTALLED)

# Without npm the page's accessibility test and the static site's tests skip.
$(NPM_INSTALLED): kenken_cp/web/pyodide.py | $(DEV_INSTALLED)
	if command -v npm > /dev/null; then \
		npm install --prefix .venv --no-save --no-audit --no-fund --silent axe-core@4 \
			$$($(BIN)/python -c 'from kenken_cp.web.pyodide import PACKAGE; print(PACKAGE)') && \
		touch $@; fi

.venv-peers/installed: benchmarks/peers.txt
	$(PYTHON) -m venv .venv-peers
	.venv-peers/bin/pip install --quiet --requirement $<
	touch $@
