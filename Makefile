# Every target sets up what it needs in .venv.

PYTHON ?= python3
BIN := .venv/bin
# The stamp is named for the content of all that gets installed, so that no edit, new file,
# deletion or checkout can leave an older build in use, whatever the files' times say.
SOURCES := $(sort $(shell find simkit configs strategies -type f ! -name '*.pyc') pyproject.toml setup.py)
DIGEST := $(shell (echo $(SOURCES) $(SIMKIT_COMPILE); cat $(SOURCES)) | cksum | tr ' ' -)
INSTALLED := .venv/installed-$(DIGEST)
PROJECT := $(firstword $(shell cksum pyproject.toml))
TOOLS := .venv/extra-$(PROJECT)-dev
PEERS := .venv/extra-$(PROJECT)-bench
TRAINING := .venv/extra-$(PROJECT)-train
REFERENCES := .venv/extra-$(PROJECT)-long
PYTEST := OPENBLAS_NUM_THREADS=1 $(BIN)/pytest --numprocesses auto --dist loadfile --no-loadscope-reorder

.PHONY: demo test test-long lint reference reports masters ladder judging discovery learning bench scale wheel install clean

demo: $(INSTALLED)
	$(BIN)/simkit demo

test: $(INSTALLED) $(TOOLS)
	$(PYTEST) -m "not long" $(ARGS)

test-long: $(INSTALLED) $(TOOLS) $(REFERENCES)
	$(PYTEST) -m long --dist worksteal $(ARGS)

lint: $(INSTALLED) $(TOOLS)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

reference: $(INSTALLED)
	$(BIN)/python tests/support/reference.py

# The published reports keep only their Markdown and charts under version control.
reports: $(INSTALLED)
	rm -rf reports/fungi reports/pilzfest reports/*.duckdb
	for each in balance variants advice strategies style; do \
		$(BIN)/simkit run configs/fungi/experiments/$$each.toml --db reports/fungi.duckdb || exit; done
	$(BIN)/simkit judge fungi --games 160000 --db reports/fungi.duckdb
	$(BIN)/simkit report 6 1 2 3 4 5 --db reports/fungi.duckdb --out reports/fungi
	for each in balance extra_card short_games automata strategies style; do \
		$(BIN)/simkit run configs/pilzfest/experiments/$$each.toml --db reports/pilzfest.duckdb || exit; done
	$(BIN)/simkit judge pilzfest --games 200000 --db reports/pilzfest.duckdb
	$(BIN)/simkit report 7 1 2 3 4 5 6 --db reports/pilzfest.duckdb --out reports/pilzfest
	$(BIN)/simkit discover fungi -b greedy -b gourmet --games 400000 --db reports/fungi.duckdb --out reports/fungi/strategies
	$(BIN)/simkit discover pilzfest -b greedy -b builder --games 250000 --db reports/pilzfest.duckdb --out reports/pilzfest/strategies

# The shipped bots are replaced only when both are finished. An interrupted training picks up.
MASTER_MINUTES ?= 60
masters: reports/masters/fungi.npz reports/masters/pilzfest.npz
	for game in fungi pilzfest; do mv reports/masters/$$game.npz strategies/$$game/master.npz; done

reports/masters/%.npz: | $(INSTALLED) $(TRAINING)
	mkdir -p reports/masters
	$(BIN)/simkit train $* --every-party --minutes $(MASTER_MINUTES) $(ARGS) \
		--db reports/masters/training.duckdb --out $@

ladder: $(INSTALLED)
	$(BIN)/python tests/benchmarks/ladder.py

judging: $(INSTALLED)
	$(BIN)/python tests/benchmarks/judging.py $(ARGS)

discovery: $(INSTALLED)
	$(BIN)/python tests/benchmarks/discovery.py $(ARGS)

learning: $(INSTALLED) $(TRAINING) $(REFERENCES)
	$(BIN)/python tests/benchmarks/learning.py $(ARGS)

bench: $(INSTALLED) $(PEERS) $(TRAINING)
	$(BIN)/python tests/benchmarks/speed.py $(ARGS)

scale: $(INSTALLED) $(TRAINING)
	$(BIN)/python tests/benchmarks/scale.py $(ARGS)

wheel: | $(BIN)/pip
	rm -rf build *.egg-info
	SIMKIT_COMPILE=yes $(BIN)/pip wheel --quiet --disable-pip-version-check --no-deps --wheel-dir dist .
	rm -rf build *.egg-info

install: $(INSTALLED)

clean:
	rm -rf .venv build dist *.egg-info

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "simkit needs Python 3.11 or newer: try make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

$(INSTALLED): | $(BIN)/pip
	rm -rf .venv/installed-* build/bdist.* *.egg-info
	@echo "Installing simkit. Compiling it takes a minute or two, if its engine is new or has changed."
	$(BIN)/pip install --quiet --disable-pip-version-check .
	rm -rf *.egg-info
	touch $@

.venv/extra-$(PROJECT)-%: | $(INSTALLED)
	$(BIN)/python -c 'import tomllib; print(*tomllib.load(open("pyproject.toml", "rb"))["project"]["optional-dependencies"]["$*"], sep="\n")' > $@.txt
	$(BIN)/pip install --quiet --disable-pip-version-check -r $@.txt
	mv $@.txt $@
