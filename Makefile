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

champions: .venv-dev/ready
	for game in cangkul cuajo cuarenta kurko porrazo; do \
		file=strategies/champions/$$game.npz; train=".venv-dev/$(BIN)/montecarlo train $$game -o $$file --any-table"; \
		$$train --effort 7 --seed 1 && $$train --effort 3 --seed 2 --start $$file || exit; \
	done
	file=strategies/champions/kurko.npz; seed=3; for effort in 3 6 14 20; do \
		.venv-dev/$(BIN)/montecarlo train kurko -o $$file --any-table --start $$file --effort $$effort --seed $$seed || exit; \
		seed=$$((seed + 1)); \
	done

.venv-%/ready: pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit("Python 3.11 or later is needed: make PYTHON=..." if sys.version_info < (3, 11) else 0)'
	@echo 'Installing into .venv-$*, which takes a minute or two.'
	$(PYTHON) -m venv .venv-$*
	.venv-$*/$(BIN)/python -m pip install --quiet -e '.$(if $(filter report,$*),,[$*])'
	touch $@
