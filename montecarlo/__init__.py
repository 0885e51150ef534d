from .engine.strategy import strategy
