from . import examples, recordings, suggestions

__all__ = ["examples", "recordings", "suggestions"]
