# Each target makes its own virtual environment, and needs only Python 3.11 or later.
PYTHON ?= python3
BIN := $(if $(filter Windows_NT,$(OS)),Scripts,bin)

.PHONY: report test lint bench champions

report: .venv-report/ready
	@echo 'Making the Cuajo report. The first time, its code is compiled, so allow two or three minutes.'
	.venv-report/$(BIN)/montecarlo report cuajo -o cuajo.pdf

test: .venv-dev/ready
	.venv-dev/$(BIN)/python tests/web/browsers.py
	.venv-dev/$(BIN)/python -m pytest -ra -n auto --dist loadgroup

lint: .venv-dev/ready
	.venv-dev/$(BIN)/ruff check .
	.venv-dev/$(BIN)/ruff format --check .
	.venv-dev/$(BIN)/mypy
	.venv-dev/$(BIN)/lint-imports --no-cache

bench: .venv-bench/ready
	.venv-bench/$(BIN)/python benchmarks/speed.py

# The efforts of each champion's trainings. The first is from scratch, and the rest polish it.
EFFORTS_cangkul := 4 12 '6 --players 5' 8 11
EFFORTS_cuajo := 7 3
EFFORTS_cuarenta := 7 3
EFFORTS_kurko := 7 3 3 6 14 20
EFFORTS_porrazo := 7 3 6 10

champions: $(addprefix champion-,cangkul cuajo cuarenta kurko porrazo)

champion-%: .venv-dev/ready
	file=strategies/champions/$*.npz; start=scratch; seed=1; for effort in $(EFFORTS_$*); do \
		.venv-dev/$(BIN)/montecarlo train $* -o $$file --force --any-table --start $$start --seed $$seed --effort $$effort || exit; \
		start=$$file; seed=$$((seed + 1)); \
	done

.venv-%/ready: pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit("Python 3.11 or later is needed: make PYTHON=..." if sys.version_info < (3, 11) else 0)'
	@echo 'Installing into .venv-$*, which takes a minute or two.'
	$(PYTHON) -m venv .venv-$*
	.venv-$*/$(BIN)/python -m pip install --quiet -e '.$(if $(filter report,$*),,[$*])'
	touch $@
